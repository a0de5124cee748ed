#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace proofgate::ecosystems::javascript {

// A release. Labels such as "-beta.1" are read and left out.
struct Version {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;

  static std::optional<Version> parse(std::string_view text);
  std::string text() const;
  auto operator<=>(const Version&) const = default;
};

// A set of releases, written as npm writes them: "^20.19 || >=22.12", "18.x", "1.2 - 3".
class VersionRange {
 public:
  static std::optional<VersionRange> parse(std::string_view text);
  static VersionRange any();
  static VersionRange majors(std::uint32_t first, std::uint32_t last);

  bool contains(const Version& version) const;
  VersionRange intersection(const VersionRange& other) const;
  // Nothing when the range is empty.
  std::optional<Version> lowest() const;

 private:
  // `end` is outside it.
  struct Interval {
    Version begin;
    Version end;
  };
  static std::optional<Interval> parse_comparators(std::string_view text);

  std::vector<Interval> intervals_;
};

}  // namespace proofgate::ecosystems::javascript
