#pragma once

#include "app/application.hpp"
#include "proof/proof.hpp"

namespace proofgate::app {

// By its id, or the start of it. Throws base::UsageError when several proofs match.
std::optional<store::StoredProof> find_stored_proof(Application& application, std::string_view id);

// What `prove --json` prints, with `status`. While it is RUNNING, its verdict is null.
Json stored_proof_json(const store::StoredProof& stored);

// What was signed, if one of those keys signed it, and as this very proof.
std::optional<proof::Proof> genuine_proof(const store::StoredProof& stored, const signing::KeyLookup& find_key);

// For a server's callers, with `genuine`. One that is not shows only what was asked for, and no verdict.
Json checked_proof_json(const store::StoredProof& stored, const signing::KeyLookup& find_key);

// Throws base::Error while it has none.
const std::string& attestation_of(const store::StoredProof& stored);

}  // namespace proofgate::app
