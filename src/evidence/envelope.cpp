#include "evidence/envelope.hpp"

#include "base/encoding.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

constexpr const char* k_payload_type = "application/vnd.in-toto+json";
constexpr std::size_t k_max_signatures = 16;

// DSSE's pre-authentication encoding.
std::string bytes_to_sign(std::string_view type, std::string_view payload) {
  return fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload);
}

// DSSE allows both alphabets, padded or not.
std::string read_either_base64(const base::JsonReader& json) {
  std::string text = json.text();
  text.erase(text.find_last_not_of('=') + 1);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  auto bytes = base::from_base64(text, base::Base64::url_unpadded);
  if (!bytes) json.fail("must be base64");
  return std::move(*bytes);
}

}  // namespace

std::string sign_statement(const Json& statement, const signing::Signer& signer) {
  const std::string payload = signing::canonical_json(statement);
  const Json signature{{"keyid", signer.key.public_key().ssh_fingerprint()},
                       {"sig", base::to_base64(signer.key.sign(bytes_to_sign(k_payload_type, payload)))}};
  return signing::canonical_json({{"payloadType", k_payload_type},
                                  {"payload", base::to_base64(payload)},
                                  {"signatures", Json::array({signature})}}) +
         "\n";
}

Json unchecked_statement(const base::JsonReader& envelope) {
  return base::parse_json(read_either_base64(envelope["payload"]));
}

AttestationCheck check_signature(const base::JsonReader& envelope, const signing::KeyLookup& find_key) {
  const std::string type = envelope["payloadType"].text();
  if (type != k_payload_type) return {AttestationFault::unknown_type, "its payload is not an in-toto statement"};
  const Json statement = unchecked_statement(envelope);
  // Until the signature holds, this only says which key to try. The envelope's keyid is in a form for other verifiers.
  const base::JsonReader receipt = base::JsonReader(statement)["predicate"]["proofgate"]["receipt"];
  const auto key = find_key(receipt["keyId"].text(1));
  if (!key) return {AttestationFault::unknown_key, explain(ReceiptFault::unknown_key, receipt.json())};
  const std::string signed_bytes = bytes_to_sign(type, read_either_base64(envelope["payload"]));
  for (const base::JsonReader& signature : envelope["signatures"].items(1, k_max_signatures)) {
    if (key->verifies(signed_bytes, read_either_base64(signature["sig"]))) return {};
  }
  return {AttestationFault::invalid_signature, explain(ReceiptFault::invalid_signature, receipt.json())};
}

}  // namespace proofgate::evidence
