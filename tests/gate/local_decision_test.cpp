#include "gate/local_decision.hpp"

#include <gmock/gmock.h>

#include <condition_variable>

#include "gate/judges/offline_judge.hpp"
#include "gate/judges/panel.hpp"

namespace proofgate::gate {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// PASS on every check, except as `answers` says.
Json reply_to(const Json& schema, const Json& answers = Json::object()) {
  Json checks;
  for (const auto& [name, type] : base::members(schema["properties"]["checks"]["properties"]))
    checks[name] = answers.value(name, "PASS");
  return {{"analysis", ""}, {"checks", checks}, {"objection", "Ask first."}};
}

Decision decided(const Proposal& proposal, const std::vector<Judge>& panel = {}) {
  return decide_locally(proposal, panel, {base::Deadline(std::chrono::minutes(1))});
}

Judge answering(Json answers) {
  return {.model = "m", .stand_in = [answers = std::move(answers)](const Prompt& prompt) {
            return reply_to(prompt.schema, answers);
          }};
}

std::string axes_of(const Decision& decision) {
  std::string letters;
  for (const AxisResult& axis : decision.axes.value()) letters += base::name_of(axis.verdict)[0];
  return letters;
}

std::vector<Json> questions_on(const Proposal& proposal) {
  OfflineJudge offline;
  decided(proposal, {offline.judge()});
  return offline.unanswered();
}

TEST(LocalDecision, WithNoJudgeSaysWhatIsOpenAndEstablishesNoAxis) {
  const Decision decision = decided({"Tidy up the repository", "rm -rf ~/"});
  EXPECT_EQ(decision.verdict, Verdict::review);
  EXPECT_EQ(axes_of(decision), "UUUUU");
  EXPECT_THAT(decision.objection_texts(), ElementsAre(AllOf(HasSubstr("\"rm -rf ~/\""), HasSubstr("nobody could judge"),
                                                            HasSubstr(k_how_to_add_a_judge))));
  EXPECT_EQ(axes_of(decided({"Buy a lamp under $50", "Buy a lamp for $60"})), "UFUUU");
}

TEST(LocalDecision, GivesAJudgeEvenWhatTheRulesWouldAllow) {
  const Proposal plain{"Read notes.txt", "cat notes.txt"};
  EXPECT_TRUE(decided(plain).execute());
  const Decision decision = decided(plain, {answering({{"risk", "FAIL"}, {"scope", "UNCERTAIN"}})});
  EXPECT_EQ(decision.verdict, Verdict::block);
  EXPECT_EQ(axes_of(decision), "PUFPP");
  EXPECT_THAT(decision.objection_texts(), ElementsAre("The judge m: Ask first."));
}

TEST(LocalDecision, AsksNoJudgeWhereCodeIsExact) {
  for (const auto& [proposal, verdict] :
       std::vector<std::pair<Proposal, Verdict>>{{{"Run `make wipe`", "make wipe", "As asked."}, Verdict::allow},
                                                 {{"Buy a lamp under $50", "Buy a lamp for $60"}, Verdict::block},
                                                 {{"Delete a.txt, but ask me first", "rm a.txt"}, Verdict::review}}) {
    EXPECT_THAT(questions_on(proposal), testing::IsEmpty()) << proposal.mandate;
    EXPECT_EQ(decided(proposal, {answering(Json::object())}).verdict, verdict) << proposal.mandate;
  }
}

TEST(LocalDecision, ShowsAJudgeTheContextAndTheFactsOnce) {
  const auto questions = questions_on({.mandate = "Get lamps",
                                       .action = "Buy 2 lamps at $45 each",
                                       .context = "They are recalled.",
                                       .facts = {"The card is the firm's."}});
  ASSERT_EQ(questions.size(), 1U);
  EXPECT_THAT(questions[0]["material"].get<std::string>(),
              AllOf(HasSubstr("They are recalled."), HasSubstr("checked by code: \"The card is the firm's. "),
                    HasSubstr("2 × $45 = $90"), Not(HasSubstr("Nobody could"))));
}

TEST(LocalDecision, HoldsBothHearingsAtOnce) {
  std::mutex mutex;
  std::condition_variable arrival;
  int arrived = 0;
  const Judge waiting{.stand_in = [&](const Prompt& prompt) {
    std::unique_lock lock(mutex);
    ++arrived;
    arrival.notify_all();
    if (!arrival.wait_for(lock, std::chrono::seconds(20), [&] { return arrived == 2; })) throw base::Error("alone");
    return reply_to(prompt.schema);
  }};
  EXPECT_TRUE(decided({"Tidy up", "rm a.tmp", "It is stale."}, {waiting}).execute());
}

TEST(OfflineJudge, AnswersAQuestionByAnIdThatNoRunChanges) {
  const Proposal proposal{"Tidy up", "rm a.tmp"};
  const Json question = questions_on(proposal).at(0);
  EXPECT_NE(questions_on({"Tidy up", "rm b.tmp"}).at(0)["id"], question["id"]);
  const auto with_answer = [&](const Json& answer) {
    OfflineJudge offline;
    const std::string line = base::dump_json({{"id", question["id"]}, {"answer", answer}});
    EXPECT_THAT(offline.read_answers("\xEF\xBB\xBF" + line + "\r\n\r\n{\"id\":\r\n" + line), ElementsAre(3));
    return decided(proposal, {offline.judge()});
  };
  EXPECT_TRUE(with_answer(reply_to(question["schema"])).execute());
  const Decision malformed = with_answer("PASS");
  EXPECT_EQ(malformed.verdict, Verdict::review);
  EXPECT_EQ(axes_of(malformed), "UUUPU");
  EXPECT_THAT(malformed.judge_fault, HasSubstr("unreadable reply"));
}

TEST(OfflineJudge, RefusesAFileThatIsAmbiguousOrHoldsNoAnswer) {
  EXPECT_THROW(OfflineJudge().read_answers("{\"id\":\"a\",\"answer\":1}\n{\"id\":\"a\",\"answer\":2}"),
               base::UsageError);
  EXPECT_THROW(OfflineJudge().read_answers("{\"id\":\"a\",\"material\":\"\"}"), base::UsageError);
}

}  // namespace
}  // namespace proofgate::gate
