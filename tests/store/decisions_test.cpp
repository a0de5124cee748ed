#include "store/stores.hpp"

namespace proofgate::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class DecisionStoreTest : public StoreTest {
 protected:
  StoredDecision add(const std::string& id, std::optional<std::string> service_id = std::nullopt,
                     const DecisionIndex& index = {}) {
    const evidence::DecisionStatement statement{.id = id,
                                                .created_at = "2026-01-02T03:04:05.678Z",
                                                .tool = "verify_decision",
                                                .request_hash = std::string(64, 'a'),
                                                .verdict = "BLOCK",
                                                .engine = "local",
                                                .service_receipt_id = std::move(service_id)};
    StoredDecision decision{
        id, statement, evidence::issue_decision_receipt(statement, signer_), {{"mandate", "');--"}}, {}};
    decisions().add(decision, index);
    return decision;
  }

  std::vector<std::string> listed(const DecisionFilter& filter) {
    std::vector<std::string> ids;
    for (const StoredDecision& decision : decisions().list(filter)) ids.push_back(decision.statement.id);
    return ids;
  }

  DecisionStore& decisions() { return store().decisions(); }

 private:
  signing::Signer signer_{"key", signing::PrivateKey::generate()};
};

TEST_P(DecisionStoreTest, PagesNewestFirstWhileMoreArrive) {
  for (const char* id : {"dec_c", "dec_a", "dec_b"}) add(id);
  EXPECT_THAT(listed({.limit = 2}), ElementsAre("dec_b", "dec_a"));
  add("dec_d");
  EXPECT_THAT(listed({.after = "dec_a", .limit = 2}), ElementsAre("dec_c"));
  EXPECT_THAT(listed({.after = "dec_unknown"}), IsEmpty());
}

TEST_P(DecisionStoreTest, FindsByTheStartOfAnIdOrHashAndByAHostedId) {
  const StoredDecision first = add("dec_a1", "dql_1");
  add("dec_a2");
  EXPECT_EQ(decisions().ids_matching("dec_a").size(), 2U);
  EXPECT_THAT(decisions().ids_matching(first.receipt.payload_hash.substr(0, 12)), ElementsAre("dec_a1"));
  EXPECT_THAT(decisions().ids_matching("dql_1"), ElementsAre("dec_a1"));
  EXPECT_THAT(decisions().ids_matching("dec_%"), IsEmpty());
  EXPECT_EQ(decisions().find("dec_a1").value().request, first.request);
  EXPECT_THROW(add("dec_a1"), base::Error);
}

TEST_P(DecisionStoreTest, KnowsWhoAskedForWhich) {
  for (const char* id : {"dec_a", "dec_b", "dec_c"}) add(id);
  CallerStore& callers = store().callers();
  callers.note_decision("dec_a", "ada");
  callers.note_decision("dec_b", "bob");
  callers.note_decision("dec_c", "ada");
  EXPECT_TRUE(callers.asked_for("dec_a", "ada"));
  EXPECT_FALSE(callers.asked_for("dec_b", "ada"));
  EXPECT_THAT(listed({.caller = "ada"}), ElementsAre("dec_c", "dec_a"));
  EXPECT_THAT(listed({.after = "dec_c", .caller = "ada"}), ElementsAre("dec_a"));
}

TEST_P(DecisionStoreTest, FiltersByEachPartOfTheIndexAndTakesWildcardsAsText) {
  add("dec_a1", {}, {"asked", "judge", "codex", "c_1", "take 50% off a_b \\ c"});
  add("dec_b2", {}, {"stopped", "rules", "cursor", "cx1", "take 50 off axb"});
  for (const DecisionFilter& filter : std::vector<DecisionFilter>{{.outcome = "asked"},
                                                                  {.decider = "judge"},
                                                                  {.host = "codex"},
                                                                  {.conversation = "c_"},
                                                                  {.text = "50%"},
                                                                  {.text = "a_b"},
                                                                  {.text = "\\"},
                                                                  {.text = "dec_a"}})
    EXPECT_THAT(listed(filter), ElementsAre("dec_a1"));
  const base::Time tomorrow = base::now() + std::chrono::days(1);
  for (const DecisionFilter& filter : std::vector<DecisionFilter>{{.verdict = "ALLOW"},
                                                                  {.outcome = "asked", .decider = "rules"},
                                                                  {.text = "dec_"},
                                                                  {.is_trial = true},
                                                                  {.since = tomorrow}})
    EXPECT_THAT(listed(filter), IsEmpty());
  EXPECT_THAT(listed({.verdict = "BLOCK", .text = "take", .is_trial = false, .since = base::Time()}),
              ElementsAre("dec_b2", "dec_a1"));
}

ON_BOTH_STORES(DecisionStoreTest);

}  // namespace
}  // namespace proofgate::store
