#include "app/service/run_standing.hpp"

#include "app/runs/run_json.hpp"

namespace proofgate::app {

RatedRun rate_run(Service& service, store::RunSummary run) {
  RatedRun rated{std::move(run), Standing::not_valid};
  if (!rated.run.has_receipt()) {
    rated.standing = standing_without_receipt(rated.run);
    return rated;
  }
  const evidence::Receipt receipt = service.archive(Caller::local()).receipt(rated.run.id);
  evidence::ReceiptCheck check = evidence::check_receipt(receipt.text, service.keys().lookup());
  if (check.fault) {
    rated.fault = base::name_of(*check.fault);
  } else if (check.report->run_id != rated.run.id ||
             subject_json(check.report->subject) != subject_json(rated.run.subject)) {
    rated.fault = "ID_MISMATCH";
  } else {
    rated.standing = standing_of(*check.report);
    rated.report = std::move(check.report);
  }
  return rated;
}

RatedRun rate_run(Service& service, const Caller& caller, const std::string& id) {
  // Anyone may read some runs that no list of theirs has.
  const std::string readable_id = service.archive(caller).view(id).id;
  return rate_run(service, service.archive(Caller::local()).list({.id = readable_id}).at(0));
}

Json run_summary_json(const RatedRun& rated, const Caller& caller) {
  const store::RunSummary& run = rated.run;
  Json json = run_state_json(run);
  json["subject"] = evidence::subject_json(run.subject);
  json["borrowsTests"] = run.borrows_tests;
  json["standing"] = standing_json(rated.standing);
  json["receiptFault"] = base::or_null(rated.fault);
  json["public"] = run.audience.is_public;
  json["readableById"] = Caller{"", Role::stranger}.may_read(run.audience);
  json["mayCancel"] = caller.may_cancel(run.audience);
  json["reproducibilityId"] = base::or_null(run.pair_id);
  Json& stages = json["stageDurationsMs"] = Json::object();
  for (const auto& [stage, time] : run.stage_durations) stages[std::string(base::name_of(stage))] = time.count();
  return json;
}

}  // namespace proofgate::app
