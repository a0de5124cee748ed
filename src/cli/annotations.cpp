#include "cli/annotations.hpp"

#include <re2/re2.h>

#include <climits>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "cli/proof_text.hpp"

namespace proofgate::cli {
namespace {

// GitHub drops what a step has beyond these.
constexpr std::size_t k_max_annotations_of_a_level = 10;
constexpr std::size_t k_max_annotation_units = 4000;
constexpr std::size_t k_max_title_units = 200;

struct Annotation {
  std::string_view level;
  std::string title;
  std::string message;
  std::string file;
  // From 1.
  std::optional<int> line;
};

std::string workflow_command(const Annotation& annotation) {
  const auto property = [](std::string_view text) { return base::percent_escaped(base::printable(text), "%\n:,"); };
  std::string place = annotation.file.empty() ? "" : fmt::format("file={},", property(annotation.file));
  if (!place.empty() && annotation.line) place += fmt::format("line={},", *annotation.line);
  return fmt::format(
      "::{} {}title={}::{}\n", annotation.level, place,
      property(base::inline_text(annotation.title, k_max_title_units)),
      base::percent_escaped(base::shortened(base::trim(annotation.message), k_max_annotation_units), "%\n"));
}

// Where the message first names the test's file with a line. Runners give the path from the root, or from any folder.
std::optional<int> line_in_message(const evidence::TestFailure& test) {
  std::string spellings = "/" + RE2::QuoteMeta(test.file);
  for (std::string_view rest = test.file; !rest.empty(); rest = base::cut(rest, "/").second)
    spellings += R"re(|(?:^|[\s"'(\[])(?:\./)?)re" + RE2::QuoteMeta(rest);
  const RE2 place(fmt::format(R"re((?:{})(?::|", line )([1-9]\d{{0,8}})\b)re", spellings), RE2::Quiet);
  int line = 0;
  return !test.file.empty() && RE2::PartialMatch(test.message, place, &line) ? std::optional(line) : std::nullopt;
}

// A disputed test's message has the base's lines. Of the lines that differ, this is the nearest, as the change has it.
std::optional<int> changed_line_near(int base_line, std::string_view diff) {
  static const RE2 hunk(R"(^@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9}))");
  std::optional<int> nearest;
  int distance = INT_MAX;
  int old_line = 0;
  int new_line = 0;
  int last_line = 0;
  for (const std::string_view line : base::split(diff, '\n')) {
    if (RE2::PartialMatch(line, hunk, &old_line, &new_line)) continue;
    const bool is_removed = line.starts_with('-');
    const bool is_added = line.starts_with('+');
    if ((is_removed || is_added) && std::abs(old_line - base_line) < distance) {
      distance = std::abs(old_line - base_line);
      nearest = new_line;
    }
    if (is_removed || line.starts_with(' ')) ++old_line;
    if (is_added || line.starts_with(' ')) last_line = new_line++;
  }
  // What was removed may have been the end of the file, or all of it.
  return nearest && last_line > 0 ? std::optional(std::min(*nearest, last_line)) : std::nullopt;
}

Annotation dispute_of(const evidence::TestFailure& test, const std::vector<proof::FileDiff>& diffs) {
  const auto diff = std::ranges::find(diffs, test.file, &proof::FileDiff::path);
  const auto line = line_in_message(test);
  return {"warning", "Disputed: " + test.name,
          "As the base has it, this test does not pass on the change.\n" + shown_message(test), test.file,
          diff == diffs.end() ? line : changed_line_near(line.value_or(1), diff->text)};
}

}  // namespace

std::string github_annotations(const proof::Proof& proof) {
  if (proof.verdict == proof::Verdict::inconclusive)
    return workflow_command({"error", "INCONCLUSIVE", fmt::format("{}: {}", proof.reason_code, proof.reason)});
  std::string commands;
  for (const evidence::TestFailure& test : first_of(proof.broken, k_max_annotations_of_a_level)) {
    commands +=
        workflow_command({"error", "Broken: " + test.name, "This fails with the change.\n" + shown_message(test),
                          test.file, line_in_message(test)});
  }
  for (const evidence::TestFailure& test : first_of(proof.disputed, k_max_annotations_of_a_level))
    commands += workflow_command(dispute_of(test, proof.diffs));
  return commands;
}

}  // namespace proofgate::cli
