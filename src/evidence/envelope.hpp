#pragma once

#include "evidence/attestation.hpp"

// DSSE envelopes around in-toto statements, whose predicate names its key at proofgate.receipt.keyId.

namespace proofgate::evidence {

constexpr const char* k_statement_type = "https://in-toto.io/Statement/v1";

// The same input gives the same bytes.
std::string sign_statement(const Json& statement, const signing::Signer& signer);

// What an envelope claims to hold, before any check. Throws base::JsonError.
Json unchecked_statement(const base::JsonReader& envelope);
// Without a fault when its signature holds, and never with a report. Throws base::JsonError.
AttestationCheck check_signature(const base::JsonReader& envelope, const signing::KeyLookup& find_key);

}  // namespace proofgate::evidence
