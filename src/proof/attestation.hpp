#pragma once

#include "evidence/attestation.hpp"
#include "proof/proof.hpp"

// An in-toto Statement v1 in a DSSE envelope, whose subjects are the change and the base.

namespace proofgate::proof {

std::string sign_proof(const Proof& proof, const signing::Signer& signer);

// Whether it claims to be one.
bool is_proof(const Json& envelope);

struct ProofCheck {
  std::optional<evidence::AttestationFault> fault;
  // What is wrong, for people.
  std::string explanation;
  // Present only when there is no fault.
  std::optional<Proof> proof;
};

ProofCheck check_proof(const Json& envelope, const signing::KeyLookup& find_key);

}  // namespace proofgate::proof
