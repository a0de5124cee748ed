#include "ecosystems/javascript/runtime/semver.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr Version k_no_end{UINT32_MAX};

// A version of which only the first `given` numbers were written.
struct PartialVersion {
  std::array<std::uint32_t, 3> numbers{};
  std::size_t given = 0;

  Version first() const { return {numbers[0], numbers[1], numbers[2]}; }

  // The first version that differs within the first `kept` numbers.
  Version after(std::size_t kept) const {
    if (kept == 0) return k_no_end;
    if (kept == 1) return {numbers[0] + 1};
    return kept == 2 ? Version{numbers[0], numbers[1] + 1} : Version{numbers[0], numbers[1], numbers[2] + 1};
  }

  // A caret keeps everything up to the first number that is not zero.
  std::size_t kept_by_caret() const {
    std::size_t kept = std::min<std::size_t>(1, given);
    while (kept < given && numbers.at(kept - 1) == 0) ++kept;
    return kept;
  }
};

std::optional<PartialVersion> parse_partial(std::string_view text) {
  static const RE2 pattern(R"([vV]?(\d{1,9}|[xX*])(?:\.(\d{1,9}|[xX*]))?(?:\.(\d{1,9}|[xX*]))?(?:[-+][\w.+-]+)?)");
  std::array<std::string, 3> parts;
  if (!RE2::FullMatch(text, pattern, parts.data(), &parts[1], &parts[2])) return std::nullopt;
  PartialVersion version;
  for (const std::string& part : parts) {
    const auto number = base::parse_number<std::uint32_t>(part);
    if (!number) break;
    version.numbers.at(version.given++) = *number;
  }
  return version;
}

std::pair<Version, Version> bounds_of(std::string_view comparison, const PartialVersion& version) {
  const Version past = version.after(version.given);
  if (comparison == ">=") return {version.first(), k_no_end};
  if (comparison == ">") return {past, k_no_end};
  if (comparison == "<") return {{}, version.first()};
  if (comparison == "<=") return {{}, past};
  if (comparison == "^") return {version.first(), version.after(version.kept_by_caret())};
  if (comparison.starts_with('~')) return {version.first(), version.after(std::min<std::size_t>(version.given, 2))};
  return {version.first(), past};
}

}  // namespace

std::optional<Version> Version::parse(std::string_view text) {
  const auto version = parse_partial(text);
  if (!version || version->given != 3) return std::nullopt;
  return version->first();
}

std::string Version::text() const { return fmt::format("{}.{}.{}", major, minor, patch); }

std::optional<VersionRange::Interval> VersionRange::parse_comparators(std::string_view text) {
  static const RE2 hyphenated(R"(^\s*(\S+)\s+-\s+(\S+)\s*$)");
  static const RE2 comparator(R"((>=|<=|~>|[<>=^~]|)\s*([^\s<>=^~]+)\s*)");
  std::string comparators(base::trim(text));
  RE2::Replace(&comparators, hyphenated, R"(>=\1 <=\2)");

  Interval interval{{}, k_no_end};
  re2::StringPiece rest(comparators);
  while (!rest.empty()) {
    std::string comparison;
    std::string operand;
    if (!RE2::Consume(&rest, comparator, &comparison, &operand)) return std::nullopt;
    const auto version = parse_partial(operand);
    if (!version) return std::nullopt;
    const auto [begin, end] = bounds_of(comparison, *version);
    interval = {std::max(interval.begin, begin), std::min(interval.end, end)};
  }
  return interval;
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  if (text.size() > 256) return std::nullopt;
  VersionRange range;
  do {
    const auto [alternative, rest] = base::cut(text, "||");
    const auto interval = parse_comparators(alternative);
    if (!interval) return std::nullopt;
    if (interval->begin < interval->end) range.intervals_.push_back(*interval);
    text = rest;
  } while (!text.empty());
  return range;
}

VersionRange VersionRange::any() { return majors(0, k_no_end.major - 1); }

VersionRange VersionRange::majors(std::uint32_t first, std::uint32_t last) {
  VersionRange range;
  if (first <= last) range.intervals_.push_back({{first}, {last + 1}});
  return range;
}

bool VersionRange::contains(const Version& version) const {
  return std::ranges::any_of(intervals_,
                             [&](const Interval& one) { return one.begin <= version && version < one.end; });
}

VersionRange VersionRange::intersection(const VersionRange& other) const {
  VersionRange both;
  for (const Interval& ours : intervals_) {
    for (const Interval& theirs : other.intervals_) {
      const Interval shared{std::max(ours.begin, theirs.begin), std::min(ours.end, theirs.end)};
      if (shared.begin < shared.end) both.intervals_.push_back(shared);
    }
  }
  return both;
}

std::optional<Version> VersionRange::lowest() const {
  if (intervals_.empty()) return std::nullopt;
  return std::ranges::min(intervals_, {}, &Interval::begin).begin;
}

}  // namespace proofgate::ecosystems::javascript
