#include "cli/source_options.hpp"

#include "app/settings/configuration.hpp"
#include "cli/output.hpp"
#include "source/snapshots.hpp"

namespace proofgate::cli {

Option source_option() {
  return {"SOURCE", "A GitHub URL, OWNER/NAME, or a local git repository or a folder of one",
          Option::Takes::required_value};
}

Option ref_option() { return {"--ref", "A branch, tag or commit (default: HEAD)", Option::Takes::value, "REF"}; }

Option worktree_option() {
  return {"--worktree", "The working tree as it is now: with new files, and without ignored ones",
          Option::Takes::nothing};
}

Option project_option() {
  return {"--project", "Only the project in this folder (default: the recipe's, else the top-most)",
          Option::Takes::value, "FOLDER"};
}

source::Location location_of(const Arguments& arguments) {
  return source::parse_location(*arguments.value("SOURCE"), arguments.value("--project"));
}

std::optional<std::string> ref_of(const Arguments& arguments) {
  return source::ref_or_working_tree(location_of(arguments), arguments.value("--ref"), arguments.has("--worktree"));
}

std::optional<std::chrono::seconds> timeout_of(const Arguments& arguments) {
  const auto seconds = arguments.number("--timeout", 1, app::k_max_timeout.count());
  return seconds ? std::optional(std::chrono::seconds(*seconds)) : std::nullopt;
}

void warn_of_uncommitted_changes() {
  Text(stderr)
      .add("Note:", Tone::doubtful)
      .line(" the working tree is dirty. Only the commit counts, not the uncommitted changes; --worktree takes them.")
      .print();
}

}  // namespace proofgate::cli
