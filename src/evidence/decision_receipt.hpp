#pragma once

#include <vector>

#include "evidence/receipt.hpp"

namespace proofgate::evidence {

constexpr std::string_view k_decision_id_prefix = "dec_";

// What the gate signs of one answer. The request is bound by its hash alone, so that a receipt can be handed to
// someone who may not read the mandate.
struct DecisionStatement {
  std::string id;
  std::string created_at;
  // verify_decision, verify_claim or verify_trade.
  std::string tool;
  // The SHA-256 of the RFC 8785 form of the tool's arguments.
  std::string request_hash;
  std::string verdict;
  bool execute = false;
  std::string engine;
  // Absent when the hosted engine answered.
  std::optional<std::string> rules_version;
  std::vector<std::string> models;
  // The hosted service's id for its answer.
  std::optional<std::string> service_receipt_id;
  // Commits that the user chose to ship without a PASS receipt.
  std::vector<std::string> overruled;
  // Someone asked what the gate would say. It never has `execute`, so a verifier that ignores this sees no permission.
  bool is_trial = false;
};

std::string new_decision_id();

// Throws base::JsonError rather than sign a statement that a verifier would refuse.
Receipt issue_decision_receipt(const DecisionStatement& statement, const signing::Signer& signer);

// Whether the JSON presents itself as a decision's receipt. It may still be invalid.
bool is_decision_receipt(const Json& receipt);
// Checks the shape, and not the signature.
DecisionStatement read_decision_statement(const Json& receipt);

struct DecisionReceiptCheck {
  std::optional<ReceiptFault> fault;
  std::string explanation;
  // Present only when there is no fault.
  std::optional<DecisionStatement> statement;
};

DecisionReceiptCheck check_decision_receipt(const Json& receipt, const signing::KeyLookup& find_key);

}  // namespace proofgate::evidence
