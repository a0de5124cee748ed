#include "ecosystems/javascript/output_reader.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::FindingCode;
using evidence::TestCounts;

// A summary fills its line, after whatever pnpm, turbo or concurrently put in front.
RE2 summary_line(std::string_view pattern) {
  return {fmt::format(R"((?:\S+ \S+: |\S+: |\[[^\]]*\] )?\s*(?:{})\s*)", pattern)};
}

void add_count(TestCounts& counts, std::string_view outcome, std::int64_t number) {
  if (outcome.starts_with("pass")) {
    counts.passed += number;
  } else if (outcome.starts_with("fail") || outcome == "cancelled") {
    counts.failed += number;
  } else if (outcome != "total") {
    counts.skipped += number;
  }
}

bool mentions(std::string_view line, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return line.contains(word); });
}

class NodeOutputReader final : public OutputReader {
 public:
  explicit NodeOutputReader(evidence::Observations& observations) : observations_(observations) {}

  void read_line(std::string_view line) override {
    line = line.substr(0, 1000);
    if (mentions(line, {"pass", "fail", "skip", "todo", "pending", "cancelled"})) read_summary(line);
    if (line.starts_with("ok") || line.starts_with("not ok") || line.starts_with("1..")) read_bare_tap(line);
    if (mentions(line, {"not ok", "✖", "FAIL", "●", "[fail]", ") "})) read_failed_test(line);
    if (mentions(line, {"not found", "ENOENT", "No such file"})) read_missing_program(line);
    if (mentions(line, {"hrom", "CHROME", "rowser", "xecutable", "irefox", "Cypress"})) read_missing_browser(line);
    if (line.contains("threshold")) read_missed_coverage(line);
  }

  std::optional<TestCounts> test_counts() const override {
    if (!has_tap_plan_) return summaries_;
    const TestCounts sum = summaries_.value_or(TestCounts{});
    return TestCounts{sum.passed + bare_tap_.passed, sum.failed + bare_tap_.failed, sum.skipped + bare_tap_.skipped};
  }

 private:
  void add(std::string_view outcome, std::int64_t number) {
    if (!summaries_) summaries_.emplace();
    add_count(*summaries_, outcome, number);
  }

  void add_each(const std::string& list) {
    static const RE2 number_first(R"((\d{1,9}) (\w+))");
    static const RE2 word_first(R"((\w+): (\d{1,9}))");
    re2::StringPiece rest(list);
    std::string outcome;
    std::int64_t number = 0;
    while (RE2::FindAndConsume(&rest, word_first, &outcome, &number) ||
           RE2::FindAndConsume(&rest, number_first, &number, &outcome)) {
      add(outcome, number);
    }
  }

  void read_summary(std::string_view line) {
    static const RE2 node_or_tape = summary_line(R"((?:#|ℹ) (pass|fail|cancelled|skipped|skip|todo) +(\d{1,9}))");
    static const RE2 node_tap = summary_line(R"(# \{ (total: \d+(?:, \w+: \d+)*) \})");
    static const RE2 vitest_or_jest =
        summary_line(R"(Tests:? +(\d+ \w+(?: fail)?(?:(?:,| \|) \d+ \w+(?: fail)?)*)(?: \(\d+\))?)");
    static const RE2 mocha = summary_line(R"((\d{1,9}) (passing|failing|pending)(?: \(\d+\w+\))?)");
    static const RE2 ava = summary_line(R"((\d{1,9}) tests? (passed|failed|skipped|todo))");
    std::string text;
    std::int64_t number = 0;
    if (RE2::FullMatch(line, mocha, &number, &text) || RE2::FullMatch(line, ava, &number, &text)) {
      add(text, number);
    } else if (RE2::FullMatch(line, vitest_or_jest, &text)) {
      add_each(text);
    } else if (RE2::FullMatch(line, node_or_tape, &text, &number)) {
      add(text, number);
      forget_bare_tap();
    } else if (RE2::FullMatch(line, node_tap, &text)) {
      add_each(text);
      forget_bare_tap();
    }
  }

  // A TAP summary covers the test points before it.
  void forget_bare_tap() {
    bare_tap_ = {};
    has_tap_plan_ = false;
  }

  void read_bare_tap(std::string_view line) {
    static const RE2 plan(R"(1\.\.\d+(?: .*)?)");
    static const RE2 test_point(R"((?:not )?ok(?: .*)?)");
    static const RE2 directive(R"((?i) # *(?:skip|todo))");
    if (RE2::FullMatch(line, plan)) {
      has_tap_plan_ = true;
    } else if (RE2::FullMatch(line, test_point)) {
      const char* outcome = line.starts_with("ok") ? "passed" : "failed";
      add_count(bare_tap_, RE2::PartialMatch(line, directive) ? "skipped" : outcome, 1);
    }
  }

  void read_failed_test(std::string_view line) {
    static const RE2 tap = summary_line(R"(not ok \d+ (?:- )?([^#]+?)(?: # time=.*)?)");
    static const RE2 node_spec = summary_line(R"(✖ (.+) \([\d.]+ms\))");
    static const RE2 vitest = summary_line(R"(FAIL +(.+ > .+))");
    static const RE2 jest = summary_line(R"(● (.+))");
    static const RE2 ava = summary_line(R"(✘ \[fail\]: (.+))");
    static const RE2 mocha(R"( {2,}\d+\) (.+))");
    std::string name;
    const auto matches = [&](const RE2* pattern) { return RE2::FullMatch(line, *pattern, &name); };
    // After its summary, Mocha repeats each failure under the name of its group.
    const bool names_test = std::ranges::any_of(std::array{&tap, &node_spec, &vitest, &jest, &ava}, matches) ||
                            (!summaries_ && matches(&mocha));
    if (names_test && name != "Console") observations_.note_failed_test(base::trim(name));
  }

  void read_missing_program(std::string_view line) {
    static const RE2 by_shell(R"(: (?:line )?\d+: (?:exec: )?([^\s:]+): (?:command )?not found$)");
    static const RE2 by_node(R"(\bspawn(?:Sync)? (\S+) ENOENT)");
    static const RE2 by_env(R"(\benv: ['‘]([^'’]+)['’]: No such file)");
    std::string program;
    if (RE2::PartialMatch(line, by_shell, &program) || RE2::PartialMatch(line, by_node, &program) ||
        RE2::PartialMatch(line, by_env, &program)) {
      observations_.note(FindingCode::program_missing, program);
    }
  }

  void read_missing_browser(std::string_view line) {
    static const RE2 complaint(
        "Executable doesn't exist at|distribution '[\\w-]+' is not found|No binary for \\w+ browser|"
        "(?:Could not|[Cc]annot) find (?:expected browser|Chrom|Firefox)|Browser was not found|"
        "CHROME_PATH environment variable must be set|No Chrome installations found|Cypress binary is missing");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::browser_missing);
  }

  void read_missed_coverage(std::string_view line) {
    static const RE2 complaint("[Cc]overage (?:threshold for .* not met|(?:for .* )?does not meet .*threshold)");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::coverage_too_low);
  }

  evidence::Observations& observations_;
  std::optional<TestCounts> summaries_;
  TestCounts bare_tap_;
  bool has_tap_plan_ = false;
};

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations) {
  return std::make_unique<NodeOutputReader>(observations);
}

}  // namespace proofgate::ecosystems::javascript
