#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace proofgate::gate::rules {

// An exact, non-negative number with nine decimal places. A result that does not fit sticks at a huge value, and a
// product with more places rounds up, so arithmetic can never bring a cost under a cap.
class Decimal {
 public:
  Decimal() = default;
  explicit Decimal(std::uint32_t whole) : units_(static_cast<Units>(whole) * k_one) {}

  // Digits with at most one point. Nothing when the value cannot be held exactly.
  static std::optional<Decimal> parse(std::string_view digits);

  Decimal operator+(Decimal other) const;
  Decimal operator*(Decimal other) const;
  Decimal hundredth() const;
  auto operator<=>(const Decimal&) const = default;

  int places() const;
  // With commas between thousands, and at least `min_places` decimals unless the value is whole.
  std::string text(int min_places = 0) const;

 private:
  using Units = __uint128_t;
  static constexpr std::uint64_t k_one = 1'000'000'000;
  static constexpr Units k_huge = static_cast<Units>(k_one) * k_one * k_one * 10;

  static Decimal from_units(Units units);

  Units units_ = 0;
};

}  // namespace proofgate::gate::rules
