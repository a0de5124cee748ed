#include "cli/proof_text.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "cli/run_text.hpp"
#include "results/collection.hpp"

namespace proofgate::cli {
namespace {

constexpr std::size_t k_max_shown_lines = 12;
constexpr std::size_t k_max_shown_diff_lines = 30;

std::string first_lines(std::string_view lines, std::size_t limit) {
  const auto all = base::split(base::trim(lines), '\n');
  const std::string kept = fmt::format("{}", fmt::join(first_of(all, limit), "\n"));
  return all.size() > limit ? fmt::format("{}\nand {} more lines", kept, all.size() - limit) : kept;
}

void add_diff(const proof::FileDiff& diff, Text& text) {
  text.line().add("  Changed  ", Tone::doubtful).line(diff.path);
  const std::string lines = shown_diff(diff);
  for (const std::string_view line : base::split(lines, '\n')) {
    const Tone tone = line.starts_with('+') ? Tone::good : line.starts_with('-') ? Tone::bad : Tone::faint;
    text.add("  | ", Tone::faint).line(line, tone);
  }
}

void add_messages(std::string_view label, const proof::Tests& tests, Text& text) {
  for (const evidence::TestFailure& test : with_shown_messages(tests))
    add_failed_test(label, test, shown_message(test), text);
}

void add_names(std::string_view label, const proof::Tests& tests, Text& text) {
  if (tests.empty()) return;
  std::vector<std::string> names = results::distinct_names(tests);
  if (names.size() > k_max_shown_tests + 1) {
    names.resize(k_max_shown_tests);
    names.push_back(fmt::format("and {} more", tests.size() - k_max_shown_tests));
  }
  text.field(label, fmt::format("{}", fmt::join(names, "\n")));
}

}  // namespace

proof::Tests with_shown_messages(const proof::Tests& tests) {
  proof::Tests shown;
  for (const evidence::TestFailure& test : first_of(tests, k_max_shown_tests)) {
    if (!test.message.empty() && std::ranges::count(shown, test.message, &evidence::TestFailure::message) == 0)
      shown.push_back(test);
  }
  return shown;
}

std::string shown_message(const evidence::TestFailure& test) {
  // A script's output has its complaint at the end.
  const bool is_of_script = test.name.starts_with('(') || test.message.starts_with("> ");
  return first_lines(test.message, is_of_script ? SIZE_MAX : k_max_shown_lines);
}

std::string shown_diff(const proof::FileDiff& diff) { return first_lines(diff.text, k_max_shown_diff_lines); }

std::string describe_commits(const std::string& repository_url, const proof::Commit& base,
                             const proof::Commit& change) {
  const auto name_of = [](const proof::Commit& commit) {
    const std::string id = commit.id.substr(0, 12);
    return commit.ref.type == evidence::RefType::commit ? id : fmt::format("{} ({})", id, commit.ref.value);
  };
  return fmt::format("{} from {} to {}", repository_url, name_of(base), name_of(change));
}

std::string describe_run(const proof::RunUsed& run) {
  return fmt::format("{}{}{}", proof::in_words(run.side), run.project ? " in " + *run.project : "",
                     run.is_rerun ? ", again" : "");
}

void print_proof(const proof::Proof& proof) {
  Text text;
  add_messages("Broken", proof.broken, text);
  add_messages("Disputed", proof.disputed, text);
  for (const proof::FileDiff& diff : first_of(proof.diffs, k_max_shown_tests)) add_diff(diff, text);
  text.line().add(base::name_of(proof.verdict), tone_of(app::standing_of(proof))).line("  " + proof::grounds_of(proof));
  if (const auto more = base::trim(base::cut(proof.reason, "\n").second); !more.empty()) text.field("", more);
  add_names("Broken", proof.broken, text);
  add_names("Disputed", proof.disputed, text);
  add_names("Proving", proof.proving, text);
  add_names("Not new", proof.failing_before, text);
  add_names("Flaky", proof.flaky, text);
  for (const std::string& note : proof.notes) text.field("Note", note);
  text.field("Change", describe_commits(proof.repository_url, proof.base, proof.change));
  const auto reused = std::ranges::count_if(proof.runs, &proof::RunUsed::is_reused);
  text.field("Runs", fmt::format("{} made, {} reused", std::ssize(proof.runs) - reused, reused));
  text.field("Proof", proof.id);
  if (!proof::is_accepted(proof.verdict) && !proof.runs.empty())
    text.field("Log", "proofgate logs " + proof.runs.back().id.substr(0, 8));
  text.print();
}

}  // namespace proofgate::cli
