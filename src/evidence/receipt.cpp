#include "evidence/receipt.hpp"

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

Report read_payload(const base::JsonReader& payload) {
  read_uuid(payload["id"]);
  read_time(payload["createdAt"]);
  Report report = read_report(payload["report"]);
  payload["contractVersion"].expect(report.subject.contract_version());
  return report;
}

}  // namespace

Receipt issue_receipt(const Report& report, const signing::Signer& signer) {
  Json payload{{"contractVersion", report.subject.contract_version()},
               {"id", report.run_id},
               {"report", report_json(report)},
               {"createdAt", report.completed_at}};
  read_payload(base::JsonReader(payload));
  const Json receipt = seal(std::move(payload), signer);
  return {receipt.at("payloadHash").get<std::string>(), signing::canonical_json(receipt)};
}

std::string explain(ReceiptFault fault, const Json& sealed) {
  const std::string key_id = base::printable(base::head(base::string_member(sealed, "keyId").value_or(""), 128));
  switch (fault) {
    case ReceiptFault::payload_hash_mismatch:
      return "the payload was changed after it was signed";
    case ReceiptFault::unknown_key:
      return fmt::format("the key {} is not trusted here", key_id);
    case ReceiptFault::invalid_signature:
      return fmt::format("the key {} did not make this signature", key_id);
    case ReceiptFault::invalid_receipt:
      break;
  }
  return "this is not a receipt";
}

ReceiptCheck check_receipt(std::string_view text, const signing::KeyLookup& find_key) {
  try {
    const Json json = base::parse_json(text);
    const base::JsonReader receipt(json);
    Report report = read_payload(receipt["payload"]);
    if (const auto fault = check_seal(receipt, find_key)) return {fault, explain(*fault, json)};
    return {.report = std::move(report)};
  } catch (const base::JsonError& error) {
    return {ReceiptFault::invalid_receipt, error.what()};
  }
}

Json public_key_json(const std::string& id, const signing::PublicKey& key) {
  return {{"keyId", id}, {"signatureAlgorithm", "Ed25519"}, {"publicKey", key.pem()}};
}

}  // namespace proofgate::evidence
