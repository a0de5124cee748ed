#include "app/service/remote_answers.hpp"

#include "evidence/wire_time.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::app {

using base::JsonReader;

store::Run read_remote_run(const JsonReader& json) {
  store::Run run{{.id = evidence::read_uuid(json["id"]),
                  .status = json["status"].named<store::RunStatus>(),
                  .created_at = evidence::read_moment(json["createdAt"]),
                  .started_at = json["startedAt"].or_null(evidence::read_moment),
                  .completed_at = json["completedAt"].or_null(evidence::read_moment),
                  .active_stage = json["activeStage"].or_null(std::mem_fn(&JsonReader::named<evidence::Stage>)),
                  .queue_position = json["queuePosition"].or_null([](const JsonReader& at) { return at.integer(1); })}};
  if (run.is_final()) run.final_verdict = evidence::Verdict::inconclusive;
  if (run.status == store::RunStatus::system_error) run.system_error = store::read_system_error(json["systemError"]);
  return run;
}

evidence::Observations read_remote_findings(const JsonReader& json) {
  evidence::Observations observations;
  for (const JsonReader& finding : json["findings"].items()) {
    // A later release may know more codes.
    const auto code = base::enum_named<evidence::FindingCode>(finding["code"].text());
    if (!code) continue;
    observations.note(*code);
    for (const std::string& subject : base::strings_in(finding["subjects"].json())) observations.note(*code, subject);
  }
  evidence::read_test_members(json, observations);
  return observations;
}

std::pair<evidence::Receipt, evidence::Report> read_checked_receipt(const JsonReader& json) {
  json.closed({"contractVersion", "payload", "canonicalization", "hashAlgorithm", "payloadHash", "signatureAlgorithm",
               "keyId", "signature"});
  json["payload"].closed({"contractVersion", "id", "report", "createdAt"});
  return {{json["payloadHash"].text(), signing::canonical_json(json.json())},
          evidence::read_report(json["payload"]["report"])};
}

}  // namespace proofgate::app
