#include "evidence/decision_receipt.hpp"

#include <gtest/gtest.h>

namespace proofgate::evidence {
namespace {

class DecisionReceiptTest : public testing::Test {
 protected:
  signing::Signer signer_{"key", signing::PrivateKey::generate()};
  signing::KeyLookup find_key_ = [this](const std::string&) { return signer_.key.public_key(); };
  DecisionStatement statement_{.id = new_decision_id(),
                               .created_at = "2026-01-02T03:04:05.678Z",
                               .tool = "verify_decision",
                               .request_hash = std::string(64, 'a'),
                               .verdict = "REVIEW",
                               .engine = "local",
                               .rules_version = "1",
                               .models = {"judge"}};
};

TEST_F(DecisionReceiptTest, VerifiesAndBreaksWhenAnyMemberChanges) {
  const Json receipt = base::parse_json(issue_decision_receipt(statement_, signer_).text);
  EXPECT_EQ(check_decision_receipt(receipt, find_key_).statement.value().models, statement_.models);

  const Json changes{{"id", "dec_other"},      {"requestHash", std::string(64, 'b')},
                     {"verdict", "ALLOW"},     {"engine", "hosted"},
                     {"rulesVersion", "2"},    {"models", Json::array()},
                     {"tool", "verify_claim"}, {"serviceReceiptId", "dql_1"}};
  for (const auto& [name, value] : base::members(changes)) {
    Json changed = receipt;
    changed["payload"][name] = value;
    EXPECT_EQ(check_decision_receipt(changed, find_key_).fault, ReceiptFault::payload_hash_mismatch) << name;
  }
}

TEST_F(DecisionReceiptTest, IsNoRunReceipt) {
  EXPECT_EQ(check_receipt(issue_decision_receipt(statement_, signer_).text, find_key_).fault,
            ReceiptFault::invalid_receipt);
}

TEST_F(DecisionReceiptTest, NeverSignsExecuteWithoutAllow) {
  statement_.execute = true;
  EXPECT_THROW(issue_decision_receipt(statement_, signer_), base::JsonError);
}

}  // namespace
}  // namespace proofgate::evidence
