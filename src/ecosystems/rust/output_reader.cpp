#include "ecosystems/rust/output_reader.hpp"

#include <re2/re2.h>

#include "ecosystems/output_reader.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::FindingCode;

void read_cargo_line(std::string_view line, evidence::Observations& observations) {
  static const RE2 missing(
      R"(linker `([^`]+)` not found|no such (?:sub)?command: `([^`]+)`|the `([\w.-]+)` target may not be installed|)"
      R"(The system library `([^`]+)` required by|failed to find tool "([^"]+)|Could not find `([\w.-]+)`\. If|)"
      R"(cannot find -l(\S+?):|invalid linker name in argument '(\S+)')");
  static const RE2 offline("attempting to make an HTTP request, but --offline|you're using offline mode");
  std::array<re2::StringPiece, 10> groups;
  if (missing.Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), groups.size())) {
    const auto* name = std::find_if(groups.begin() + 1, groups.end(), [](const auto& group) { return !group.empty(); });
    observations.note(FindingCode::program_missing, std::string(*name));
  }
  if (RE2::PartialMatch(line, offline)) observations.note(FindingCode::network_attempted);
}

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations) {
  return ecosystems::make_output_reader(
      observations, [&observations](std::string_view line) { read_cargo_line(line, observations); });
}

}  // namespace proofgate::ecosystems::rust
