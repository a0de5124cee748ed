#include "ecosystems/javascript/runtime/node_release.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Until 26 every second major version got long-term support. Since then there is one a year, and each gets it.
constexpr std::uint32_t k_last_even_only_major = 26;
// The oldest that npm 11 runs on. An older commit that declares nothing takes this one, and saves a download.
constexpr std::uint32_t k_oldest_default_major = 20;

bool has_long_term_support(const Version& version) {
  return version.major % 2 == 0 || version.major > k_last_even_only_major;
}

// From 4 on, in steps of two.
constexpr std::array k_lts_names{"argon",   "boron",    "carbon", "dubnium", "erbium",  "fermium",
                                 "gallium", "hydrogen", "iron",   "jod",     "krypton", "lithium"};

}  // namespace

std::uint32_t lts_major_at(std::chrono::sys_seconds time) {
  // Support starts at the end of October.
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(time));
  const auto year =
      static_cast<std::uint32_t>(static_cast<int>(date.year())) - (date.month() < std::chrono::November ? 1 : 0);
  return year <= 2026 ? 2 * (std::max(year, 2015U) - 2013) : year - 2000;
}

bool NodeRequirement::suits(const Version& version) const {
  const std::uint32_t newest = std::max(era, k_oldest_default_major);
  const auto of_the_era =
      range.intersection(VersionRange::majors(std::clamp(oldest_tested, newest - 6, newest), newest));
  return of_the_era.lowest() ? of_the_era.contains(version) : range.contains(version);
}

bool NodeRequirement::prefers(const Version& one, const Version& other) const {
  const auto newest = static_cast<std::int64_t>(std::max(era, k_oldest_default_major));
  const auto rank = [&](const Version& release) {
    return std::tuple(has_long_term_support(release), -std::abs(release.major - newest), release);
  };
  return rank(one) > rank(other);
}

std::optional<VersionRange> parse_node_pin(std::string_view text, std::uint32_t era) {
  for (const std::string_view line : base::lines(base::without_bom(text))) {
    const std::string pin = base::ascii_lower(base::trim(base::cut(line, "#").first));
    if (pin.empty()) continue;
    if (pin == "lts/*" || pin == "lts" || pin == "lts-latest") return VersionRange::majors(era, era);
    if (pin == "node" || pin == "stable" || pin == "latest" || pin == "current")
      return VersionRange::majors(era, era + 2);
    if (pin == "system") return VersionRange::any();
    const auto* const name = std::ranges::find(k_lts_names, pin.starts_with("lts") ? pin.substr(4) : pin);
    if (name == k_lts_names.end()) return VersionRange::parse(pin);
    const auto major = static_cast<std::uint32_t>(4 + 2 * (name - k_lts_names.begin()));
    return VersionRange::majors(major, major);
  }
  return VersionRange::any();
}

}  // namespace proofgate::ecosystems::javascript
