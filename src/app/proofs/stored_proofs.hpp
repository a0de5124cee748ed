#pragma once

#include "app/access.hpp"
#include "app/application.hpp"
#include "app/runs/standing.hpp"

namespace proofgate::app {

// By its id, or the start of it. Throws base::UsageError when several proofs match.
std::optional<store::StoredProof> find_stored_proof(Application& application, std::string_view id);

// What was signed, if one of those keys signed it, and as this very proof.
std::optional<proof::Proof> genuine_proof(const store::StoredProof& stored, const signing::KeyLookup& find_key);

Standing standing_of(const store::StoredProof& stored, const std::optional<proof::Proof>& genuine);

// One that is RUNNING, or not `genuine`, shows only what was asked for, and its verdict is null.
Json stored_proof_json(const store::StoredProof& stored, const signing::KeyLookup& find_key);
// With what a server's caller may do.
Json stored_proof_json(const store::StoredProof& stored, const signing::KeyLookup& find_key, const Caller& caller);

// Throws base::Error while it has none.
const std::string& attestation_of(const store::StoredProof& stored);

}  // namespace proofgate::app
