#include "evidence/attestation.hpp"

#include "evidence/envelope.hpp"
#include "evidence/projects.hpp"

namespace proofgate::evidence {
namespace {

// Under a type of its own, a run of another commit's tests satisfies no policy that asks for a test result.
const char* predicate_type_of(const Report& report) {
  return tests_from(report) ? "urn:proofgate:tests-from-result:v1" : "https://in-toto.io/attestation/test-result/v0.1";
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
  return sign_statement({{"_type", k_statement_type},
                         {"subject", statement_subject(report)},
                         {"predicateType", predicate_type_of(report)},
                         {"predicate",
                          {{"result", result_of(report, standing_verdict(report))},
                           {"configuration", test_configuration(report)},
                           {"failedTests", observations.failed_tests},
                           {"proofgate", std::move(details)}}}},
                        signer);
}

bool is_attestation(const Json& json) { return json.is_object() && json.contains("payloadType"); }

AttestationCheck check_attestation(const Json& envelope, const signing::KeyLookup& find_key) {
  try {
    if (auto signature = check_signature(base::JsonReader(envelope), find_key); signature.fault) return signature;
    const Json statement = unchecked_statement(base::JsonReader(envelope));
    return check_signed_statement(base::JsonReader(statement));
  } catch (const base::JsonError& error) {
    return {AttestationFault::invalid_attestation, error.what()};
  }
}

}  // namespace proofgate::evidence
