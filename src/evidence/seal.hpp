#pragma once

#include <optional>
#include <string>

#include "base/json_reader.hpp"
#include "signing/key_ring.hpp"

namespace proofgate::evidence {

// In the order in which they are looked for.
enum class ReceiptFault { invalid_receipt, payload_hash_mismatch, unknown_key, invalid_signature };
constexpr auto enum_names(ReceiptFault) {
  return std::array{"INVALID_RECEIPT", "PAYLOAD_HASH_MISMATCH", "UNKNOWN_KEY", "INVALID_SIGNATURE"};
}

// The signed wrapper that every kind of receipt has: the payload, the SHA-256 of its canonical form, a key id, and
// an Ed25519 signature of that canonical form.
Json seal(Json payload, const signing::Signer& signer);

// Hashes the payload as received, so an added member breaks the seal. Throws base::JsonError on a wrong shape.
std::optional<ReceiptFault> check_seal(const base::JsonReader& sealed, const signing::KeyLookup& find_key);

}  // namespace proofgate::evidence
