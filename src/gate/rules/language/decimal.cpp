#include "gate/rules/language/decimal.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace proofgate::gate::rules {

Decimal Decimal::from_units(Units units) {
  Decimal result;
  result.units_ = std::min(units, k_huge);
  return result;
}

std::optional<Decimal> Decimal::parse(std::string_view digits) {
  const auto [whole, fraction] = base::cut(digits, ".");
  if (whole.size() > 18 || fraction.size() > 9) return std::nullopt;
  const auto ones = base::parse_number<std::uint64_t>(whole);
  const auto billionths = base::parse_number<std::uint64_t>(fmt::format("{:0<9}", fraction));
  if (!ones || !billionths) return std::nullopt;
  return from_units(static_cast<Units>(*ones) * k_one + *billionths);
}

Decimal Decimal::operator+(Decimal other) const { return from_units(units_ + other.units_); }

Decimal Decimal::operator*(Decimal other) const {
  Units product = 0;
  if (__builtin_mul_overflow(units_, other.units_, &product)) return from_units(k_huge);
  return from_units(product / k_one + (product % k_one == 0 ? 0 : 1));
}

Decimal Decimal::hundredth() const { return from_units((units_ + 99) / 100); }

int Decimal::places() const {
  int count = 0;
  for (auto rest = static_cast<std::uint64_t>(units_ % k_one); rest != 0; rest = rest * 10 % k_one) ++count;
  return count;
}

std::string Decimal::text(int min_places) const {
  std::string whole = fmt::format("{}", static_cast<std::uint64_t>(units_ / k_one));
  for (std::size_t end = whole.size(); end > 3; end -= 3) whole.insert(end - 3, ",");
  if (places() == 0) return whole;
  const std::string fraction = fmt::format("{:09}", static_cast<std::uint64_t>(units_ % k_one));
  return whole + "." + fraction.substr(0, std::max(places(), min_places));
}

}  // namespace proofgate::gate::rules
