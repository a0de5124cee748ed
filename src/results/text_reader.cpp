#include "results/text_reader.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::results {
namespace {

using OptionalCounts = std::optional<evidence::TestCounts>;

// A summary fills its line, after whatever pnpm, turbo or concurrently put in front.
RE2 summary_line(std::string_view pattern) {
  return {fmt::format(R"((?:\S+ \S+: |\S+: |\[[^\]]*\] )?\s*(?:{})\s*)", pattern)};
}

void add_summed(OptionalCounts& counts, std::string_view outcome, std::int64_t number) {
  if (!counts) counts.emplace();
  if (outcome.starts_with("pass")) {
    counts->passed += number;
  } else if (outcome.starts_with("fail") || outcome == "cancelled") {
    counts->failed += number;
  } else if (outcome != "total") {
    counts->skipped += number;
  }
}

void add_each_summed(OptionalCounts& counts, const std::string& list) {
  static const RE2 number_first(R"((\d{1,9}) (\w+))");
  static const RE2 word_first(R"((\w+): (\d{1,9}))");
  re2::StringPiece rest(list);
  std::string outcome;
  std::int64_t number = 0;
  while (RE2::FindAndConsume(&rest, word_first, &outcome, &number) ||
         RE2::FindAndConsume(&rest, number_first, &number, &outcome)) {
    add_summed(counts, outcome, number);
  }
}

bool mentions_any(std::string_view line, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return line.contains(word); });
}

}  // namespace

void TextReader::read_line(std::string_view line) {
  tap_.read_line(line);
  line = line.substr(0, 1000);
  if (mentions_any(line, {"pass", "fail", "skip", "todo", "pending", "cancelled"})) read_summary(line);
  if (mentions_any(line, {"not ok", "✖", "FAIL", "●", "[fail]", ") "})) read_failed_test(line);
}

void TextReader::read_summary(std::string_view line) {
  static const RE2 node_or_tape = summary_line(R"((?:#|ℹ) (pass|fail|cancelled|skipped|skip|todo) +(\d{1,9}))");
  static const RE2 node_tap = summary_line(R"(# \{ (total: \d+(?:, \w+: \d+)*) \})");
  static const RE2 vitest_or_jest =
      summary_line(R"(Tests:? +(\d+ \w+(?: fail)?(?:(?:,| \|) \d+ \w+(?: fail)?)*)(?: \(\d+\))?)");
  static const RE2 mocha = summary_line(R"((\d{1,9}) (passing|failing|pending)(?: \(\d+\w+\))?)");
  static const RE2 bun = summary_line(R"((\d{1,9}) (pass|fail|skip|todo))");
  static const RE2 ava = summary_line(R"((\d{1,9}) tests? (passed|failed|skipped|todo))");
  std::string text;
  std::int64_t number = 0;
  if (RE2::FullMatch(line, mocha, &number, &text) || RE2::FullMatch(line, ava, &number, &text) ||
      RE2::FullMatch(line, bun, &number, &text)) {
    add_summed(summaries_, text, number);
  } else if (RE2::FullMatch(line, vitest_or_jest, &text)) {
    add_each_summed(summaries_, text);
  } else if (RE2::FullMatch(line, node_or_tape, &text, &number)) {
    add_summed(line.starts_with('#') ? tap_summaries_ : summaries_, text, number);
  } else if (RE2::FullMatch(line, node_tap, &text)) {
    add_each_summed(line.starts_with('#') ? tap_summaries_ : summaries_, text);
  }
}

void TextReader::read_failed_test(std::string_view line) {
  constexpr std::size_t k_max_names = 1000;
  static const RE2 tap = summary_line(R"(not ok \d+ (?:- )?((?:[^#]|\S#)+?)(?: # time=.*)?)");
  static const RE2 node_spec = summary_line(R"(✖ (.+) \([\d.]+ms\))");
  static const RE2 vitest = summary_line(R"(FAIL +(.+ > .+))");
  static const RE2 jest = summary_line(R"(● (.+))");
  static const RE2 ava = summary_line(R"(✘ \[fail\]: (.+))");
  static const RE2 mocha(R"( {2,}\d+\) (.+))");
  // The TAP reader has those with nothing in front.
  if (failed_names_.size() == k_max_names || base::trim(line).starts_with("not ok")) return;
  std::string name;
  const auto matches = [&](const RE2* pattern) { return RE2::FullMatch(line, *pattern, &name); };
  // After its summary, Mocha repeats each failure under the name of its group. The others repeat the name itself.
  const bool names_test = std::ranges::any_of(std::array{&tap, &node_spec, &vitest, &jest, &ava}, matches) ||
                          (!summaries_ && matches(&mocha));
  if (names_test && name != "Console" && !base::contains(failed_names_, name)) failed_names_.push_back(name);
}

void TextReader::finish(Collection& collection) {
  tap_.finish();
  if (!tap_.has_plan() && !tap_summaries_ && !summaries_) return;
  collection.note_source(evidence::TestSource::text);
  evidence::TestCounts summed = summaries_.value_or(evidence::TestCounts{});
  if (tap_.has_plan()) {
    collection.add(tap_results_);
  } else {
    summed += tap_summaries_.value_or(evidence::TestCounts{});
  }
  // The summaries say how many failed, and a name only says which.
  for (std::string& name : failed_names_) {
    if (summed.failed == 0) break;
    --summed.failed;
    collection.add({.name = std::move(name), .outcome = Outcome::failed});
  }
  collection.add_counts(summed);
}

}  // namespace proofgate::results
