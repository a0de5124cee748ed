#pragma once

#include "evidence/observations.hpp"
#include "evidence/receipt.hpp"

// An in-toto Statement v1 in a DSSE envelope. Its subject is the commit, and it carries what a receipt has no room for.

namespace proofgate::evidence {

// The signer is the receipt's own, and the same input gives the same bytes.
std::string issue_attestation(const Report& report, const std::string& receipt_hash, const Observations& observations,
                              const signing::Signer& signer);

// Whether it claims to be a DSSE envelope.
bool is_attestation(const Json& json);

enum class AttestationFault { invalid_attestation, unknown_key, invalid_signature, unknown_type, subject_mismatch };
constexpr auto enum_names(AttestationFault) {
  return std::array{"INVALID_ATTESTATION", "UNKNOWN_KEY", "INVALID_SIGNATURE", "UNKNOWN_TYPE", "SUBJECT_MISMATCH"};
}

struct AttestationCheck {
  std::optional<AttestationFault> fault;
  // What is wrong, for people.
  std::string explanation;
  // Present only when there is no fault.
  std::optional<Report> report;
};

AttestationCheck check_attestation(const Json& envelope, const signing::KeyLookup& find_key);

}  // namespace proofgate::evidence
