#include "evidence/decision_receipt.hpp"

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

// One key signs runs and decisions. A run's payload has no "kind", so neither can pass for the other.
constexpr const char* k_decision_kind = "proofgate.decision.v1";

std::string one_of_texts(const base::JsonReader& json, std::initializer_list<std::string_view> allowed) {
  std::string text = json.text();
  if (!base::contains(allowed, text)) json.fail("has an unknown value");
  return text;
}

}  // namespace

std::string new_decision_id() { return std::string(k_decision_id_prefix) + base::to_hex(base::random_bytes(16)); }

bool is_decision_receipt(const Json& receipt) {
  return base::string_member(base::member(receipt, "payload"), "kind") == k_decision_kind;
}

DecisionStatement read_decision_statement(const Json& receipt) {
  const base::JsonReader payload = base::JsonReader(receipt)["payload"];
  payload["kind"].expect(k_decision_kind);
  const auto any_text = [](const base::JsonReader& json) { return json.text(); };
  DecisionStatement statement{
      .id = payload["id"].text(1, 128),
      .created_at = read_time(payload["createdAt"]),
      .tool = one_of_texts(payload["tool"], {"verify_decision", "verify_claim", "verify_trade"}),
      .request_hash = read_sha256(payload["requestHash"]),
      .verdict = one_of_texts(payload["verdict"], {"ALLOW", "REVIEW", "UNCERTAIN", "UNKNOWN", "ERROR", "BLOCK"}),
      .execute = payload["execute"].boolean(),
      .engine = one_of_texts(payload["engine"], {"local", "hosted"}),
      .rules_version = payload["rulesVersion"].or_null(any_text),
      .service_receipt_id = payload["serviceReceiptId"].or_null(any_text),
  };
  for (const base::JsonReader& model : payload["models"].items()) statement.models.push_back(model.text());
  statement.overruled = base::strings_in(base::member(payload.json(), "overruledCommits"));
  if (const auto trial = payload.find("trial")) statement.is_trial = trial->boolean();
  if (statement.execute && statement.verdict != "ALLOW") payload["execute"].fail("may be true only on ALLOW");
  if (statement.execute && statement.is_trial) payload["execute"].fail("is never true in a trial");
  return statement;
}

Receipt issue_decision_receipt(const DecisionStatement& statement, const signing::Signer& signer) {
  Json payload{{"kind", k_decision_kind},
               {"id", statement.id},
               {"createdAt", statement.created_at},
               {"tool", statement.tool},
               {"requestHash", statement.request_hash},
               {"verdict", statement.verdict},
               {"execute", statement.execute},
               {"engine", statement.engine},
               {"rulesVersion", base::or_null(statement.rules_version)},
               {"models", statement.models},
               {"serviceReceiptId", base::or_null(statement.service_receipt_id)}};
  if (!statement.overruled.empty()) payload["overruledCommits"] = statement.overruled;
  if (statement.is_trial) payload["trial"] = true;
  const Json receipt = seal(payload, signer);
  read_decision_statement(receipt);
  return {receipt.at("payloadHash").get<std::string>(), signing::canonical_json(receipt)};
}

DecisionReceiptCheck check_decision_receipt(const Json& receipt, const signing::KeyLookup& find_key) {
  try {
    DecisionStatement statement = read_decision_statement(receipt);
    if (const auto fault = check_seal(base::JsonReader(receipt), find_key)) return {fault, explain(*fault, receipt)};
    return {.statement = std::move(statement)};
  } catch (const base::JsonError& error) {
    return {ReceiptFault::invalid_receipt, error.what()};
  }
}

}  // namespace proofgate::evidence
