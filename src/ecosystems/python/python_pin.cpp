#include "ecosystems/python/python_pin.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/python/manifests/versions.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

using supply::ToolVersion;

// The oldest that uv installs for.
constexpr int k_oldest_minor = 8;
constexpr int k_newest_minor = 40;

int minor_of(const ToolVersion& version) { return version.numbers.front() == 3 ? version.numbers.at(1) : 0; }

// Python 3.N comes out in October of 2011 + N, and most packages have wheels for it by the new year.
int newest_minor_on(std::chrono::sys_days day) {
  return static_cast<int>(std::chrono::year_month_day(day).year()) - 2012;
}

// Those with the least cost.
void keep_best(std::vector<int>& minors, const std::function<int(int)>& cost) {
  std::map<int, std::vector<int>> by_cost;
  for (const int minor : minors) by_cost[cost(minor)].push_back(minor);
  minors = by_cost.begin()->second;
}

[[noreturn]] void refuse_python(std::string_view origin) {
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                               "{}, and Proofgate runs Python 3.{} or newer. Allow one of those, or name "
                               "`ecosystem = \"commands\"` in the recipe to use the system's own.",
                               origin, k_oldest_minor);
}

}  // namespace

supply::ToolPin find_python_pin(Manifests& manifests, std::chrono::sys_days commit_day) {
  static const RE2 pinned_version(R"((?m)^\s*(?:c?python[-@]?)?(\d+\.\d+(?:\.\d+)?))", RE2::Latin1);
  const std::string file = manifests.python_version_file();
  if (std::string text; RE2::PartialMatch(manifests.files().text(file), pinned_version, &text)) {
    const ToolVersion pinned = ToolVersion::find_in(text).value_or(ToolVersion{{0, 0}});
    const std::string origin = fmt::format("{} asks for {}", file, text);
    if (minor_of(pinned) < k_oldest_minor) refuse_python(origin);
    return {origin, [=](const ToolVersion& version) { return version.starts_with(pinned); },
            [=](const ToolVersion& version) { return minor_of(version) == minor_of(pinned); }};
  }

  const auto& lock = manifests.lock();
  std::vector<std::string> ranges{lock ? lock->requires_python : ""};
  for (const std::string& folder : manifests.folders()) ranges.push_back(manifests.package(folder).requires_python);
  std::erase(ranges, "");
  const std::string origin =
      ranges.empty() ? "The project pins none" : "The project asks for " + std::string(base::head(ranges.front(), 100));
  const auto is_admitted = [ranges](const ToolVersion& version) {
    return minor_of(version) >= k_oldest_minor &&
           std::ranges::all_of(ranges, [&](const std::string& range) { return admits(range, version.numbers); });
  };
  std::vector<int> minors;
  for (int minor = k_oldest_minor; minor <= k_newest_minor; ++minor) {
    if (std::ranges::any_of(std::views::iota(0, 30), [&](int patch) { return is_admitted({{3, minor, patch}}); }))
      minors.push_back(minor);
  }
  if (minors.empty()) refuse_python(origin);
  keep_best(minors, [&](int minor) { return std::max(0, minor - newest_minor_on(commit_day)); });
  if (lock) keep_best(minors, [&](int minor) { return lock->packages_without_wheel(minor); });
  return {origin,
          [=](const ToolVersion& version) { return base::contains(minors, minor_of(version)) && is_admitted(version); },
          is_admitted};
}

}  // namespace proofgate::ecosystems::python
