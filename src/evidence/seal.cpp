#include "evidence/seal.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "evidence/report.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> k_seal_constants{{
    {"contractVersion", k_contract_version},
    {"canonicalization", "JCS-RFC8785"},
    {"hashAlgorithm", "SHA-256"},
    {"signatureAlgorithm", "Ed25519"},
}};

}  // namespace

Json seal(Json payload, const signing::Signer& signer) {
  const std::string signed_bytes = signing::canonical_json(payload);
  Json sealed{{"payloadHash", base::sha256_hex(signed_bytes)},
              {"keyId", signer.key_id},
              {"signature", base::to_base64(signer.key.sign(signed_bytes))}};
  sealed["payload"] = std::move(payload);
  for (const auto& [name, value] : k_seal_constants) sealed[name] = value;
  return sealed;
}

std::optional<ReceiptFault> check_seal(const base::JsonReader& sealed, const signing::KeyLookup& find_key) {
  for (const auto& [name, value] : k_seal_constants) sealed[name].expect(value);
  const std::string hash = read_sha256(sealed["payloadHash"]);
  const std::string key_id = sealed["keyId"].text(1);
  const auto signature = base::from_base64(read_signature(sealed["signature"]));

  const std::string signed_bytes = signing::canonical_json(sealed["payload"].json());
  if (base::sha256_hex(signed_bytes) != hash) return ReceiptFault::payload_hash_mismatch;
  const auto key = find_key(key_id);
  if (!key) return ReceiptFault::unknown_key;
  if (!signature || !key->verifies(signed_bytes, *signature)) return ReceiptFault::invalid_signature;
  return std::nullopt;
}

}  // namespace proofgate::evidence
