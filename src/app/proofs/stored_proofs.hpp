#pragma once

#include "app/application.hpp"

namespace proofgate::app {

// By its id, or the start of it. Throws base::UsageError when several proofs match.
std::optional<store::StoredProof> find_stored_proof(Application& application, std::string_view id);

// What `prove --json` prints, with `status`. While it is RUNNING, its verdict is null.
Json stored_proof_json(const store::StoredProof& stored);

// Throws base::Error while it has none.
const std::string& attestation_of(const store::StoredProof& stored);

}  // namespace proofgate::app
