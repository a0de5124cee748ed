#include <gmock/gmock.h>

#include "results/reports.hpp"
#include "results/tap_reader.hpp"

namespace proofgate::results {
namespace {

std::vector<TestResult> read_tap(std::string_view text) {
  return read_in_pieces(text, [](Sink sink) { return std::make_unique<TapReader>(std::move(sink)); });
}

TEST(Tap, ReadsPointsAndDirectives) {
  EXPECT_THAT(outcomes_of(read_tap("\xEF\xBB\xBFok 1 - plain\r\n\r\nnot ok 2 fixes #12\nok 3 - a \\# SKIP \\\\\n"
                                   "not ok 4 - later # TODO soon\nok 5 # skip no network\nokay\n# pass 99\nok\n1..6")),
              testing::ElementsAre("passed plain", "failed fixes #12", "passed a # SKIP \\", "skipped later",
                                   "skipped ", "passed "));
}

TEST(Tap, NamesSubtestsByTheirSuitesAndCountsNoSuite) {
  const auto read = read_tap(R"(# Subtest: outer
    # Subtest: inner
        # Subtest: breaks
        not ok 1 - breaks
          ---
          duration_ms: 2.6
          error: |-
            one is not two
            ok 1 - quoted
          ...
        1..1
    not ok 1 - inner
    # Subtest: empty
    ok 2 - empty
      ---
      type: 'suite'
      ...
    ok 3 - holds
    1..3
not ok 1 - outer
    # Subtest: old style
    ok 1 - holds
    1..1
not ok 2 - old style # time=1.5s
1..2)");
  EXPECT_THAT(outcomes_of(read), testing::ElementsAre("failed outer > inner > breaks", "passed outer > holds",
                                                      "passed old style > holds", "failed old style"));
  EXPECT_EQ(read[0].message, "error: |-\n  one is not two\n  ok 1 - quoted\n");
  EXPECT_EQ(read[0].duration_ms, 3);
  EXPECT_EQ(read[3].duration_ms, 1500);
}

TEST(Tap, ReadsSubtestsInBraces) {
  EXPECT_THAT(outcomes_of(read_tap(R"(1..2
not ok 1 - a.test.js # time=4ms {
    1..2
    not ok 1 - sum # time=2ms {
        1..2
        ok 1 - adds # time=1ms
        not ok 2 - carries
    }
    ok 2 - alone
}
not ok 2 - b.test.js {
    1..1
    ok 1 - never ran # SKIP
})")),
              testing::ElementsAre("passed a.test.js > sum > adds", "failed a.test.js > sum > carries",
                                   "passed a.test.js > alone", "skipped b.test.js > never ran", "failed b.test.js"));
}

TEST(Tap, TakesCommentsAsAMessageAndABailOutAsAFailure) {
  const auto read = read_tap("1..3\nnot ok 1 a\n# got 1\nnot ok 2 b\n  ---\n  open: block\nBail out! no database\n");
  EXPECT_THAT(outcomes_of(read), testing::ElementsAre("failed a", "failed b", "failed Bail out!"));
  EXPECT_EQ(read[0].message + read[1].message + read[2].message, "got 1\nopen: block\nno database");
}

}  // namespace
}  // namespace proofgate::results
