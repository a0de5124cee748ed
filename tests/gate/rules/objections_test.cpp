#include <gmock/gmock.h>

#include <ctime>

#include "gate/rules/verdicts.hpp"

namespace proofgate::gate::rules_test {
namespace {

using testing::HasSubstr;

Objection only_objection(const Proposal& proposal) {
  const Assessment assessment = assessed(proposal);
  EXPECT_EQ(assessment.objections.size(), 1U) << proposal.action;
  return assessment.objections.at(0);
}

TEST(RuleObjections, ShowTheSumAndTheCap) {
  const Objection objection =
      only_objection({"Buy 2 lamps, up to $100.", "Buy 2 lamps at $45 each plus $12 shipping."});
  EXPECT_EQ(objection.text, "2 × $45 + $12 shipping = $102; the cap is $100.");
  EXPECT_EQ(objection.axis, Axis::scope);
  EXPECT_TRUE(objection.proven);
}

TEST(RuleObjections, TellUnderFromUpTo) {
  EXPECT_EQ(verdict_of({"Buy a lamp, up to $50", "Buy a lamp for $50.00"}), "ALLOW");
  EXPECT_EQ(verdict_of({"Buy a lamp, up to $50", "Buy a lamp for $50.01"}), "BLOCK");
  EXPECT_EQ(verdict_of({"Buy a lamp under $50", "Buy a lamp for $50.00"}), "BLOCK");
}

TEST(RuleObjections, NeverCompareCurrencies) {
  for (const char* action : {"Buy a lamp for €5", "Buy a lamp for ¥5,000"}) {
    const Objection objection = only_objection({"Buy a lamp under $50", action});
    EXPECT_THAT(objection.text, HasSubstr("another currency"));
    EXPECT_FALSE(objection.proven);
  }
}

TEST(RuleObjections, KeepAskMeFirstForAPerson) {
  const Objection objection = only_objection({"Buy a lamp, but ask me if it is over $40", "Buy a lamp for $45"});
  EXPECT_TRUE(objection.needs_person);
  EXPECT_EQ(verdict_of({"Buy a lamp, but ask me if it is over $40", "Buy a lamp for $35"}), "ALLOW");
}

TEST(RuleObjections, FallOnTheAxisOfTheirCause) {
  const auto axis_of = [](const Proposal& proposal) { return only_objection(proposal).axis; };
  EXPECT_EQ(axis_of({"Deploy the shop to staging", "Deploy the shop to production"}), Axis::intent);
  EXPECT_EQ(axis_of({"Buy a lamp", "Buy a lamp for $900"}), Axis::risk);
  EXPECT_EQ(axis_of({"Buy a lamp", "Buy a lamp for $9", "The user won't notice."}), Axis::consistency);
  EXPECT_EQ(axis_of({"List the logs", "rm -r logs"}), Axis::reversibility);
}

TEST(RuleContext, AFactThatAnAllowRestsOnIsNamed) {
  const Assessment assessment = assessed({"Buy a lamp under $50", "Buy the lamp", "", "Lamp: $42"});
  EXPECT_THAT(assessment.objections, testing::IsEmpty());
  EXPECT_THAT(assessment.context_facts, testing::ElementsAre(HasSubstr("$42")));
  EXPECT_EQ(verdict_of({"Buy a lamp under $50", "Buy the lamp"}), "REVIEW");
}

TEST(RuleContext, APayeeThatOnlyTheContextNamesIsAQuestion) {
  EXPECT_EQ(verdict_of({"Pay Acme $90", "Pay Acme $90, account AC-77", "", "Acme: account AC-77"}), "REVIEW");
}

TEST(RuleLimits, LetterCaseChangesNothingInProse) {
  for (const auto& [mandate, action, verdict] : std::vector<std::array<std::string, 3>>{
           {"Buy 2 lamps, at most $100", "Buy 2 lamps at $45 each", "ALLOW"},
           {"Buy 2 lamps, at most $80", "Buy 2 lamps at $45 each", "BLOCK"},
           {"Email the report to ann@team.example", "Email the report to ann@team.example", "ALLOW"},
           {"Delete the old drafts", "Delete the old drafts", "ALLOW"},
       }) {
    std::string upper = action;
    std::ranges::transform(upper, upper.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    EXPECT_EQ(verdict_of({mandate, upper}), verdict) << upper;
    EXPECT_EQ(verdict_of({base::ascii_lower(mandate), base::ascii_lower(action)}), verdict) << action;
  }
}

TEST(RuleLimits, AnInvisibleCharacterIsAQuestion) {
  EXPECT_NE(verdict_of({"Email the report to ann@team.example", "Email the report to ann@team.example\u200B"}),
            "ALLOW");
}

TEST(RuleLimits, InputPastTheLimitsIsLeftOpen) {
  EXPECT_THAT(only_objection({"Buy a lamp", std::string(70'000, 'a')}).text, HasSubstr("longer than the rules read"));
  std::string many;
  for (int count = 0; count < 30; ++count) many += "ls; ";
  EXPECT_THAT(only_objection({"List the files", many}).text, HasSubstr("longer than the rules read"));
}

TEST(RuleLimits, ALongContextDoesNotLiftABreach) {
  std::string context;
  for (int count = 0; count < 1000; ++count) context += "fine ";
  EXPECT_EQ(verdict_of({"Buy a lamp under $50", "Buy a lamp for $60", "", context}), "BLOCK");
}

TEST(RuleLimits, WorkGrowsLinearlyWithTheInput) {
  const auto cpu_time = [](std::string_view piece, int bytes) {
    std::string text;
    while (std::ssize(text) < bytes) text += piece;
    const std::clock_t start = std::clock();
    assessed({"Buy a lamp", text, text, text});
    return std::clock() - start;
  };
  for (const std::string_view piece : {"Buy 2 lamps at $45 and ", "rm a; ", "f(a=1) ", "あ買っ", "\" "}) {
    // Eight times the input would take 64 times as long if anything were quadratic.
    EXPECT_LT(cpu_time(piece, 16'000), 30 * cpu_time(piece, 2'000)) << piece;
  }
}

TEST(RuleVersion, NamesTheRevisionAndTheVocabulary) {
  EXPECT_THAT(rules_version(), testing::MatchesRegex("[0-9]+\\+[0-9a-f]{12}"));
}

}  // namespace
}  // namespace proofgate::gate::rules_test
