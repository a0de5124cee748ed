#include "evidence/attestation.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "evidence/projects.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

constexpr const char* k_payload_type = "application/vnd.in-toto+json";
constexpr const char* k_statement_type = "https://in-toto.io/Statement/v1";
constexpr std::size_t k_max_signatures = 16;

// Under a type of its own, a run of another commit's tests satisfies no policy that asks for a test result.
const char* predicate_type_of(const Report& report) {
  return tests_from(report) ? "urn:proofgate:tests-from-result:v1" : "https://in-toto.io/attestation/test-result/v0.1";
}

// DSSE's pre-authentication encoding.
std::string bytes_to_sign(std::string_view type, std::string_view payload) {
  return fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload);
}

// The predicate has no word for INCONCLUSIVE, which must not pass.
const char* result_of(const Report& report, Verdict verdict) {
  if (verdict != Verdict::pass) return "FAILED";
  return signed_test_counts(report).value_or(TestCounts{}).passed > 0 && !leaves_projects_out(report) ? "PASSED"
                                                                                                      : "WARNED";
}

Json statement_subject(const Report& report) {
  return Json::array({{{"name", report.subject.repository_url}, {"digest", {{"gitCommit", report.subject.commit}}}}});
}

Json test_configuration(const Report& report) {
  Json resources = Json::array({{{"name", "skill"}, {"digest", {{"sha256", report.subject.skill.hash}}}}});
  if (const auto commit = tests_from(report))
    resources.push_back({{"name", "tests"}, {"digest", {{"gitCommit", *commit}}}});
  return resources;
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

AttestationCheck check_signed_statement(const base::JsonReader& statement) {
  const base::JsonReader predicate = statement["predicate"];
  Report report = read_report(predicate["proofgate"]["report"]);
  if (statement["_type"].text() != k_statement_type || statement["predicateType"].text() != predicate_type_of(report)) {
    return {AttestationFault::unknown_type, "it is signed, but is not a statement of a test result"};
  }
  if (statement["subject"].json() != statement_subject(report)) {
    return {AttestationFault::subject_mismatch, "its subject is not the commit that was run"};
  }
  // Release 0.1.0 went by the signed verdict.
  if (predicate["result"].text() != result_of(report, report.verdict))
    predicate["result"].expect(result_of(report, standing_verdict(report)));
  return {.report = std::move(report)};
}

AttestationCheck check_envelope(const base::JsonReader& envelope, const signing::KeyLookup& find_key) {
  const std::string type = envelope["payloadType"].text();
  if (type != k_payload_type) return {AttestationFault::unknown_type, "its payload is not an in-toto statement"};
  const std::string payload = read_either_base64(envelope["payload"]);
  const Json json = base::parse_json(payload);
  const base::JsonReader statement(json);
  // Until the signature holds, this only says which key to try. The envelope's keyid is in a form for other verifiers.
  const base::JsonReader receipt = statement["predicate"]["proofgate"]["receipt"];
  const auto key = find_key(receipt["keyId"].text(1));
  if (!key) return {AttestationFault::unknown_key, explain(ReceiptFault::unknown_key, receipt.json())};
  const std::string signed_bytes = bytes_to_sign(type, payload);
  for (const base::JsonReader& signature : envelope["signatures"].items(1, k_max_signatures)) {
    if (key->verifies(signed_bytes, read_either_base64(signature["sig"]))) return check_signed_statement(statement);
  }
  return {AttestationFault::invalid_signature, explain(ReceiptFault::invalid_signature, receipt.json())};
}

}  // namespace

std::string issue_attestation(const Report& report, const std::string& receipt_hash, const Observations& observations,
                              const signing::Signer& signer) {
  Json details = conditions_json(observations.conditions);
  details["receipt"] = {{"id", report.run_id}, {"payloadHash", receipt_hash}, {"keyId", signer.key_id}};
  details["verdict"] = base::name_of(report.verdict);
  details["testsFrom"] = base::or_null(tests_from(report));
  details["tests"] = test_counts_json(signed_test_counts(report));
  details["findings"] = finding_details_json(observations.findings);
  details["runtime"] = {{"digest", report.runtime_digest},
                        {"description", base::or_null(observations.conditions.runtime)}};
  details["report"] = report_json(report);
  const std::string payload = signing::canonical_json({{"_type", k_statement_type},
                                                       {"subject", statement_subject(report)},
                                                       {"predicateType", predicate_type_of(report)},
                                                       {"predicate",
                                                        {{"result", result_of(report, standing_verdict(report))},
                                                         {"configuration", test_configuration(report)},
                                                         {"failedTests", observations.failed_tests},
                                                         {"proofgate", std::move(details)}}}});
  const Json signature{{"keyid", signer.key.public_key().ssh_fingerprint()},
                       {"sig", base::to_base64(signer.key.sign(bytes_to_sign(k_payload_type, payload)))}};
  return signing::canonical_json({{"payloadType", k_payload_type},
                                  {"payload", base::to_base64(payload)},
                                  {"signatures", Json::array({signature})}}) +
         "\n";
}

bool is_attestation(const Json& json) { return json.is_object() && json.contains("payloadType"); }

AttestationCheck check_attestation(const Json& envelope, const signing::KeyLookup& find_key) {
  try {
    return check_envelope(base::JsonReader(envelope), find_key);
  } catch (const base::JsonError& error) {
    return {AttestationFault::invalid_attestation, error.what()};
  }
}

}  // namespace proofgate::evidence
