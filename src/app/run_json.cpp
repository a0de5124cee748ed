#include "app/run_json.hpp"

#include "evidence/coverage.hpp"
#include "evidence/receipt_text.hpp"

namespace proofgate::app {
namespace {

template <typename Enum>
Json name_or_null(const std::optional<Enum>& value) {
  return value ? Json(base::name_of(*value)) : Json();
}

Json time_or_null(const std::optional<base::Time>& time) { return time ? Json(base::format_time(*time)) : Json(); }

}  // namespace

// Member by member, since nested initializer lists take twice the time and clients poll this.
Json run_state_json(const store::RunState& run) {
  Json json;
  json["id"] = run.id;
  json["status"] = base::name_of(run.status);
  json["verdict"] = name_or_null(run.verdict());
  json["activeStage"] = name_or_null(run.active_stage);
  json["queuePosition"] = base::or_null(run.queue_position);
  json["createdAt"] = base::format_time(run.created_at);
  json["startedAt"] = time_or_null(run.started_at);
  json["completedAt"] = time_or_null(run.completed_at);
  json["systemError"] = run.system_error ? store::system_error_json(*run.system_error) : Json();
  json["links"]["self"] = "/api/runs/" + run.id;
  json["links"]["receipt"] = run.has_receipt() ? Json("/api/receipts/" + run.id) : Json();
  return json;
}

Json run_summary_json(const store::RunSummary& run) {
  Json json = run_state_json(run);
  json["subject"] = evidence::subject_json(run.subject);
  return json;
}

Json run_json(const store::Run& run) {
  Json json = run_state_json(run);
  json["contractVersion"] = evidence::k_contract_version;
  json["report"] = run.report ? evidence::report_json(*run.report) : Json();
  if (const auto& contract = run.request.contract) {
    json["verification"] = evidence::verification_json(*contract, run.report, run.verdict());
  }
  return json;
}

std::string run_view_text(const store::RunView& run) {
  Json json = run_state_json(run);
  json["contractVersion"] = evidence::k_contract_version;
  if (run.contract) {
    const auto report = run.receipt ? std::optional(evidence::report_of(run.receipt->text)) : std::nullopt;
    json["verification"] = evidence::verification_json(*run.contract, report, run.verdict());
  }
  std::string text = base::dump_json(json);
  text.back() = ',';
  return text.append(R"("report":)").append(run.receipt ? evidence::report_text_of(run.receipt->text) : "null") += '}';
}

Json run_json_with_observations(const store::Run& run) {
  Json json = run_json(run);
  json["tests"] = evidence::test_counts_json(run.observations.tests);
  json["findings"] = Json::array();
  for (const evidence::Finding& finding : run.observations.findings) {
    json["findings"].push_back(base::name_of(finding.code));
  }
  return json;
}

Json findings_json(const store::Run& run) {
  Json findings = Json::array();
  for (const evidence::Finding& finding : run.observations.findings) {
    findings.push_back(
        {{"code", base::name_of(finding.code)}, {"message", finding.message()}, {"subjects", finding.subjects}});
  }
  return {{"runId", run.id},
          {"subject", evidence::subject_json(run.request.subject)},
          {"findings", std::move(findings)},
          {"tests", evidence::test_counts_json(run.observations.tests)}};
}

}  // namespace proofgate::app
