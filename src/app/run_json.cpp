#include "app/run_json.hpp"

namespace proofgate::app {
namespace {

template <typename Enum>
Json name_or_null(const std::optional<Enum>& value) {
  return value ? Json(base::name_of(*value)) : Json();
}

Json time_or_null(const std::optional<base::Time>& time) { return time ? Json(base::format_time(*time)) : Json(); }

}  // namespace

Json run_json(const store::Run& run) {
  const auto& error = run.system_error;
  return {
      {"contractVersion", evidence::k_contract_version},
      {"id", run.id},
      {"status", base::name_of(run.status)},
      {"verdict", name_or_null(run.verdict())},
      {"activeStage", name_or_null(run.active_stage)},
      {"queuePosition", base::or_null(run.queue_position)},
      {"createdAt", base::format_time(run.created_at)},
      {"startedAt", time_or_null(run.started_at)},
      {"completedAt", run.report ? Json(run.report->completed_at) : time_or_null(run.completed_at)},
      {"report", run.report ? evidence::report_json(*run.report) : Json()},
      {"systemError",
       error ? Json{{"code", error->code}, {"message", error->message}, {"retryable", error->retryable}} : Json()},
      {"links", {{"self", "/api/runs/" + run.id}, {"receipt", run.report ? Json("/api/receipts/" + run.id) : Json()}}}};
}

Json run_json_with_observations(const store::Run& run) {
  Json json = run_json(run);
  json["tests"] = evidence::test_counts_json(run.observations.tests);
  json["findings"] = Json::array();
  for (const evidence::Finding& finding : run.observations.findings)
    json["findings"].push_back(base::name_of(finding.code));
  return json;
}

}  // namespace proofgate::app
