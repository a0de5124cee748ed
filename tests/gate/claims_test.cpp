#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "gate/claims/fraction.hpp"
#include "gate/gate.hpp"

namespace proofgate::gate {
namespace {

using testing::HasSubstr;

constexpr std::string_view k_tested_commit = "1a2b3c4d5e6f708192a3b4c5d6e7f80912a3b4c5";

Appraisal appraise(const std::string& claim, const std::vector<TestOutcome>& outcomes = {}) {
  const auto find_receipts = [&](const std::string& prefix) {
    std::vector<TestedCommit> found;
    for (const TestOutcome outcome : outcomes) {
      if (k_tested_commit.starts_with(prefix)) {
        found.push_back({std::string(k_tested_commit), "https://github.com/Acme/Widget", "run-1", outcome});
      }
    }
    return found;
  };
  return Gate({}).verify_claim({.claim = claim}, find_receipts, {base::Deadline(std::chrono::minutes(1))});
}

void expect_verdict(Verdict expected, std::initializer_list<const char*> claims,
                    const std::vector<TestOutcome>& outcomes = {}) {
  for (const char* claim : claims)
    EXPECT_EQ(base::name_of(appraise(claim, outcomes).verdict), base::name_of(expected)) << claim;
}

TEST(Arithmetic, AllowsWhatIsExactlyTrue) {
  expect_verdict(Verdict::allow, {"2 + 2 = 4",
                                  "0.1 + 0.2 = 0.3",
                                  "2+3*4=14.",
                                  "(2 + 3) × 4 equals 20",
                                  "15% of 200 is 30",
                                  "1/3 + 1/6 = 0.5",
                                  "2^64 = 18,446,744,073,709,551,616",
                                  "-2^2 = -4",
                                  "2^3^2 = 512",
                                  "2^-2 = 0.25",
                                  "3 x $1.2k = $3,600",
                                  "9.9 is greater than 9.11",
                                  "10 / 3 ≈ 3.33",
                                  "1 + 1 = 2 < 3",
                                  "7 times 8 is not 54",
                                  "10 - 4 - 3 = 3",
                                  "6 / -3 < 0",
                                  "$1,000 × (1 + 5%)^2 = $1,102.50",
                                  "2 + 2 = 4; 3 + 3 = 6\r\n",
                                  "50 / 200 = 25%"});
}

TEST(Arithmetic, BlocksWhatIsFalse) {
  expect_verdict(Verdict::block,
                 {"2 + 2 = 5", "9.11 > 9.9", "9007199254740993 = 9007199254740992", "15% of 200 is 35", "10 / 3 = 3.4",
                  "The floor needs 12 × 12 = 154 tiles.", "2 + 2 = 4. 3 + 3 = 7.", "1 + 1 = 2 = 3", "1.04 = 1.0",
                  "The total is 2 × $45 + $12 shipping = $100", "It comes cheap (3 * 9 = 25) today"});
  EXPECT_EQ(appraise("17 * 23 = 381").objections.at(0).text, "\"17 * 23 = 381\" is false: 17 * 23 is 391.");
}

TEST(Arithmetic, LeavesOpenWhatItCannotSettle) {
  expect_verdict(Verdict::uncertain, {"2 + 2 = 4 and the moon is cheese",
                                      "2 + 2 = 4. The moon is cheese.",
                                      "It is not true that 2 + 2 = 5",
                                      "It is false that 2 + 2 = 4",
                                      "10 / 3 = 3.33",
                                      "1,5 * 2 = 3",
                                      "100 + 10% = 110",
                                      "$5 + €5 = $10",
                                      "1 / 0 = 0",
                                      "0^0 = 1",
                                      "4^0.5 = 2",
                                      "1 km + 500 m = 1.5 km",
                                      "y - 2 * 3 = 10",
                                      "√9 + 1 = 4",
                                      "3 * 2 = 3!",
                                      "2 + 2",
                                      "7 + 8 = 3 mod 12",
                                      "The date 2024-01-15 is 3 days away",
                                      "The averages crossed, 50 > 200",
                                      "...",
                                      "=",
                                      "9^9^9 > 1",
                                      "9^9999 > 1",
                                      "010 + 1 = 9",
                                      "1 / 4 × 100 = 25%",
                                      "2 + 2 = 4?"});
}

TEST(Arithmetic, SaysHowToAddAJudge) {
  EXPECT_THAT(appraise("Water boils at 100 degrees").objections.at(0).text, HasSubstr("PROOFGATE_JUDGE_URL"));
}

TEST(Arithmetic, RefusesDeepNestingWithoutOverflowingTheStack) {
  EXPECT_EQ(appraise(std::string(20'000, '(') + "1" + std::string(20'000, ')') + " = 1").verdict, Verdict::uncertain);
}

TEST(Arithmetic, AgreesWithMachineIntegers) {
  EXPECT_TRUE(rc::check([](std::int16_t first, std::int16_t second, std::int16_t third, std::int8_t error) {
    const std::int64_t result = first + std::int64_t{second} * third + error;
    const Verdict verdict = appraise(fmt::format("{} + {} * {} = {}", first, second, third, result)).verdict;
    RC_ASSERT(verdict == (error == 0 ? Verdict::allow : Verdict::block));
  }));
}

TEST(Arithmetic, NeverAllowsArbitraryBytesBesideATruth) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    RC_ASSERT(!appraise("1 + 1 = 2 so " + bytes).execute());
    RC_ASSERT(appraise("(" + bytes).verdict != Verdict::error);
  }));
}

TEST(Fraction, PrintsInDecimal) {
  EXPECT_EQ((Fraction("1") / Fraction("3")).text(), "0.333333333333…");
  EXPECT_EQ((Fraction(".5") - Fraction("0.75")).text(), "-0.25");
  EXPECT_EQ((Fraction("2.50") * Fraction("40")).text(), "100");
  EXPECT_EQ((-Fraction("0")).text(), "0");
}

TEST(TestClaims, AreAnsweredFromReceipts) {
  const auto passing = {"The tests pass at commit 1a2b3c4", "All tests passed on 1A2B3C4D5E.",
                        "commit `1a2b3c4` passes its tests", "the test suite is green at 1a2b3c4 of acme/widget"};
  expect_verdict(Verdict::allow, passing, {TestOutcome::not_reached, TestOutcome::passed});
  expect_verdict(Verdict::block, passing, {TestOutcome::failed});
  expect_verdict(Verdict::uncertain, passing, {});
  expect_verdict(Verdict::uncertain, passing, {TestOutcome::none_counted});
  expect_verdict(Verdict::uncertain, passing, {TestOutcome::not_reached});
  expect_verdict(Verdict::uncertain, passing, {TestOutcome::passed, TestOutcome::failed});

  const auto failing = {"The tests fail at 1a2b3c4", "the tests do not pass at commit 1a2b3c4"};
  expect_verdict(Verdict::block, failing, {TestOutcome::passed});
  expect_verdict(Verdict::allow, failing, {TestOutcome::failed});
}

TEST(TestClaims, CoverNothingThatTheReceiptDoesNot) {
  expect_verdict(Verdict::uncertain,
                 {"The tests pass", "The tests pass at commit 1a2b3c5", "The tests pass at 1a2b3c4 of acme/other",
                  "The tests pass at 1a2b3c4 and the code is secure", "No tests pass at 1a2b3c4"},
                 {TestOutcome::passed});
  EXPECT_THAT(appraise("All tests pass").objections.at(0).text, HasSubstr("Name the commit"));
  EXPECT_THAT(appraise("The tests pass at 1a2b3c4").objections.at(0).text, HasSubstr("proofgate verify"));
}

}  // namespace
}  // namespace proofgate::gate
