#include "store/run.hpp"

#include "evidence/reason.hpp"
#include "evidence/wire_time.hpp"

namespace proofgate::store {

std::string request_text(const RunRequest& request) {
  Json json = evidence::subject_json(request.subject);
  json["source"] = request.source;
  json["timeoutSeconds"] = request.timeout.count();
  if (request.tests_from) json["testsFrom"] = *request.tests_from;
  if (request.project) json["project"] = *request.project;
  if (request.trial) json["trial"] = evidence::trial_json(*request.trial);
  if (request.tests_to_pass) json["testsToPass"] = *request.tests_to_pass;
  if (request.tests_ref) json["testsRef"] = evidence::ref_json(*request.tests_ref);
  if (request.may_log_in) json["mayLogIn"] = true;
  return base::dump_json(json);
}

RunRequest read_request(std::string_view text, std::optional<evidence::Contract> contract, Audience audience) {
  const Json stored = base::parse_json(text);
  const base::JsonReader json(stored);
  return {.subject = evidence::read_subject(json),
          .source = json["source"].text(),
          .timeout = std::chrono::seconds(json["timeoutSeconds"].integer()),
          .contract = std::move(contract),
          .audience = std::move(audience),
          .tests_from = base::string_member(stored, "testsFrom"),
          .project = base::string_member(stored, "project"),
          .trial = json.find("trial").transform(evidence::read_trial),
          .tests_to_pass = json.find("testsToPass").transform([](const auto& count) { return count.integer(0); }),
          .tests_ref = json.find("testsRef").transform(evidence::read_ref),
          .may_log_in = base::member(stored, "mayLogIn") == true};
}

Json system_error_json(const SystemError& error) {
  return {{"code", error.code}, {"message", error.message}, {"retryable", error.retryable}};
}

SystemError read_system_error(const base::JsonReader& json) {
  return {json["code"].text(), json["message"].text(), json["retryable"].boolean()};
}

RunState state_after(const evidence::Report& report) {
  const bool timed_out = report.reason_code == base::name_of(evidence::Reason::timeout);
  return {.id = report.run_id,
          .status = timed_out ? RunStatus::timeout : RunStatus::completed,
          .completed_at = evidence::read_moment(base::JsonReader(Json(report.completed_at))),
          .final_verdict = report.verdict};
}

RunState state_after(const std::string& id, const SystemError& error) {
  return {.id = id,
          .status = RunStatus::system_error,
          .completed_at = base::now(),
          .final_verdict = evidence::Verdict::inconclusive,
          .system_error = error};
}

}  // namespace proofgate::store
