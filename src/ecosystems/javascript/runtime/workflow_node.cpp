#include "ecosystems/javascript/runtime/workflow_node.hpp"

#include <re2/re2.h>

#include "ecosystems/javascript/runtime/node_release.hpp"

namespace proofgate::ecosystems::javascript {

std::optional<std::uint32_t> oldest_node_in_workflow(std::string_view workflow, std::uint32_t era) {
  // A step's input or a matrix: one value, or a list in either of YAML's styles.
  static const RE2 next_setting(
      R"((?i)\bnode(?:js)?(?:[-_]?version)?s?["']?:((?:\s*\n\s*- +[^\s:]+)+|\s*\[[^\]]*\]| +[^\n#$]*))", RE2::Latin1);
  static const RE2 next_version(R"((?:^|[\s"'\[,])(v?\d[\d.x]*|lts/[\w*]+))", RE2::Latin1);
  std::optional<std::uint32_t> oldest;
  std::string values;
  for (re2::StringPiece rest(workflow); RE2::FindAndConsume(&rest, next_setting, &values);) {
    std::string version;
    for (re2::StringPiece list(values); RE2::FindAndConsume(&list, next_version, &version);) {
      const auto range = parse_node_pin(version, era);
      const auto lowest = range ? range->lowest() : std::nullopt;
      if (lowest && (!oldest || lowest->major < *oldest)) oldest = lowest->major;
    }
  }
  return oldest;
}

}  // namespace proofgate::ecosystems::javascript
