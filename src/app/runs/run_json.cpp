#include "app/runs/run_json.hpp"

#include "evidence/coverage.hpp"
#include "evidence/projects.hpp"
#include "evidence/reason.hpp"
#include "evidence/receipt_text.hpp"

namespace proofgate::app {
namespace {

// Only for our own names, times and ids, which need no escapes.
void add_plain_member(std::string& text, std::string_view name, std::optional<std::string_view> value) {
  text.append("\"")
      .append(name)
      .append(value ? "\":\"" : "\":")
      .append(value.value_or("null"))
      .append(value ? "\"," : ",");
}

template <typename Enum>
std::optional<std::string_view> name_if_any(const std::optional<Enum>& value) {
  return value ? std::optional(base::name_of(*value)) : std::nullopt;
}

std::optional<std::string> time_if_any(const std::optional<base::Time>& time) {
  return time ? std::optional(base::format_time(*time)) : std::nullopt;
}

// An object without its closing brace. Clients poll this, and building a JSON tree took a third of each request.
std::string open_state_object(const store::RunState& run) {
  std::string text = "{";
  text.reserve(4096);
  add_plain_member(text, "id", run.id);
  add_plain_member(text, "status", base::name_of(run.status));
  add_plain_member(text, "verdict", name_if_any(run.verdict()));
  add_plain_member(text, "activeStage", name_if_any(run.active_stage));
  add_plain_member(text, "createdAt", time_if_any(run.created_at));
  add_plain_member(text, "startedAt", time_if_any(run.started_at));
  add_plain_member(text, "completedAt", time_if_any(run.completed_at));
  text += R"("links":{)";
  add_plain_member(text, "self", "/api/runs/" + run.id);
  add_plain_member(text, "receipt", run.has_receipt() ? std::optional("/api/receipts/" + run.id) : std::nullopt);
  text.back() = '}';
  text.append(R"(,"queuePosition":)").append(run.queue_position ? std::to_string(*run.queue_position) : "null");
  text.append(R"(,"systemError":)");
  text += run.system_error ? base::dump_json(store::system_error_json(*run.system_error)) : "null";
  return text;
}

Json dependencies_summary_json(const evidence::Dependencies& dependencies) {
  return {
      {"pinned", dependencies.is_pinned}, {"files", dependencies.lockfile}, {"packages", dependencies.packages.size()}};
}

}  // namespace

Json run_state_json(const store::RunState& run) { return base::parse_json(open_state_object(run) + "}"); }

std::string run_view_text(const store::RunView& run) {
  std::string text = open_state_object(run) + ",";
  add_plain_member(text, "contractVersion",
                   run.receipt ? evidence::contract_version_of(run.receipt->text) : evidence::k_contract_version);
  text.append(R"("report":)").append(run.receipt ? evidence::report_text_of(run.receipt->text) : "null");
  if (run.contract) {
    const auto report = run.receipt ? std::optional(evidence::report_of(run.receipt->text)) : std::nullopt;
    text += R"(,"verification":)" + base::dump_json(evidence::verification_json(*run.contract, report, run.verdict()));
  }
  text += '}';
  return text;
}

Json run_json_with_observations(const store::Run& run) {
  Json json = run_state_json(run);
  json["contractVersion"] = run.request.subject.contract_version();
  json["report"] = run.report ? evidence::report_json(*run.report) : Json();
  if (const auto& contract = run.request.contract) {
    json["verification"] = evidence::verification_json(*contract, run.report, run.verdict());
  }
  evidence::add_test_members(run.observations, json);
  json["findings"] = evidence::finding_codes_json(run.observations.findings);
  if (const auto projects =
          run.report ? evidence::signed_projects(*run.report) : std::vector<evidence::SignedProject>();
      !projects.empty())
    json["projects"] = evidence::projects_json(projects);
  if (run.request.tests_from) json["testsFrom"] = *run.request.tests_from;
  return json;
}

Json unstarted_run_json(std::string_view code, std::string_view message) {
  const bool retryable =
      code == base::name_of(evidence::Reason::timeout) || code == base::name_of(evidence::Reason::source_unavailable);
  store::Run run{
      store::state_after("00000000-0000-0000-0000-000000000000", {std::string(code), std::string(message), retryable})};
  run.created_at = *run.completed_at;
  return run_json_with_observations(run);
}

Json findings_json(const store::Run& run, const Caller& caller) {
  Json json{{"runId", run.id},
            {"subject", evidence::subject_json(run.request.subject)},
            {"findings", evidence::finding_details_json(run.observations.findings)},
            {"public", run.request.audience.is_public},
            {"mayCancel", caller.may_cancel(run.request.audience)}};
  json["projects"] = run.report ? evidence::projects_json(evidence::signed_projects(*run.report)) : Json::array();
  const evidence::Conditions& conditions = run.observations.conditions;
  json["runtime"] = base::or_null(conditions.runtime);
  json["dependencies"] = conditions.dependencies ? dependencies_summary_json(*conditions.dependencies) : Json();
  evidence::add_test_members(run.observations, json);
  return json;
}

}  // namespace proofgate::app
