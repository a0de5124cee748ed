#pragma once

#include "evidence/report.hpp"
#include "evidence/seal.hpp"

namespace proofgate::evidence {

struct Receipt {
  std::string payload_hash;
  // The whole receipt in canonical form.
  std::string text;
};

// Throws base::JsonError rather than sign a report that a verifier would refuse.
Receipt issue_receipt(const Report& report, const signing::Signer& signer);

struct ReceiptCheck {
  std::optional<ReceiptFault> fault;
  // What is wrong, for people.
  std::string explanation;
  // Present only when there is no fault.
  std::optional<Report> report;
};

ReceiptCheck check_receipt(std::string_view text, const signing::KeyLookup& find_key);

// The wire contract's key object, without `contractVersion`.
Json public_key_json(const std::string& id, const signing::PublicKey& key);

// For people, of a fault that check_seal found.
std::string explain(ReceiptFault fault, const Json& sealed);

}  // namespace proofgate::evidence
