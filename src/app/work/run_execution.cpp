#include "app/work/run_execution.hpp"

#include "app/runs/tested_commits.hpp"
#include "app/work/cancel_watch.hpp"
#include "app/work/housekeeping.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::app {
namespace {

// Stores a run's progress, and passes it on.
class StoringObserver final : public runner::Observer {
 public:
  StoringObserver(store::Claim& claim, runner::Observer& next) : claim_(claim), next_(next) {}

  void on_check(const evidence::Check& check) override {
    if (check.outcome == evidence::Outcome::running) claim_.set_stage(check.stage);
    next_.on_check(check);
  }
  void on_log(std::span<const evidence::LogRecord> records) override {
    claim_.append_log(records);
    next_.on_log(records);
  }
  void on_download(const supply::DownloadProgress& progress) override { next_.on_download(progress); }

 private:
  store::Claim& claim_;
  runner::Observer& next_;
};

bool was_cancelled(const RunResult& result) {
  const auto* verification = std::get_if<runner::Verification>(&result);
  return verification != nullptr && verification->report.reason_code == base::name_of(evidence::Reason::cancelled);
}

}  // namespace

source::Location stored_location(const std::string& source, const std::optional<std::string>& project,
                                 bool may_log_in) {
  return source.starts_with('/') ? source::Location{.folder = source, .project = project, .may_log_in = may_log_in}
                                 : source::Location{.github_url = source, .project = project, .may_log_in = may_log_in};
}

RunResult attempt_run(const runner::Host& host, store::Claim& claim, runner::Observer& observer,
                      const base::Cancellation& cancellation, std::optional<std::int64_t> tests_to_pass) {
  const store::RunRequest& request = claim.request();
  runner::Assignment assignment{claim.run_id(), request.subject,
                                stored_location(request.source, request.project, request.may_log_in)};
  if (request.contract) assignment.required_runtime_digest = request.contract->runtime_digest;
  if (request.tests_from)
    assignment.tests_from = {*request.tests_from, request.tests_to_pass ? request.tests_to_pass : tests_to_pass,
                             request.tests_ref};
  assignment.trial = request.trial;
  const CancelWatch watch(claim, cancellation);
  StoringObserver storing(claim, observer);
  try {
    return runner::verify(assignment, host, storing, base::Deadline(request.timeout, watch.cancellation()));
  } catch (const runner::RuntimeMismatch& mismatch) {
    return store::SystemError{"RUNTIME_IMAGE_MISMATCH", mismatch.what(), false};
  }
}

bool was_killed(const RunResult& result) {
  const auto* verification = std::get_if<runner::Verification>(&result);
  return verification != nullptr && verification->report.verdict == evidence::Verdict::fail &&
         runner::is_killed_exit(verification->report.deciding_check()->exit_code.value_or(0));
}

store::Ending sign_result(const RunResult& result, const signing::Signer& signer) {
  if (const auto* error = std::get_if<store::SystemError>(&result)) return *error;
  const auto& [report, observations, test_results] = std::get<runner::Verification>(result);
  return store::SignedReport{report, observations, evidence::issue_receipt(report, signer), test_results};
}

store::SystemError issuance_failure(std::string_view cause) {
  return {"RECEIPT_ISSUANCE_FAILED", base::printable(cause), true};
}

store::Run execute_run(Application& application, store::Claim& claim, runner::Observer& observer,
                       const Execution& execution) {
  store::RunStore& runs = application.store().runs();
  try {
    // Before the work, so that a missing key does not waste it.
    const signing::Signer signer = application.signer();
    tidy_when_due(application);
    const store::RunRequest& request = claim.request();
    const auto tests_to_pass = request.tests_from && !request.tests_to_pass
                                   ? known_tests_to_pass(application, *request.tests_from, request.subject.skill)
                                   : std::nullopt;
    const RunResult result = attempt_run(application.host(), claim, observer, execution.cancellation, tests_to_pass);
    const bool was_cut_short = was_killed(result) || (execution.cancellation.cancelled() && was_cancelled(result));
    if (was_cut_short && execution.is_stopping && execution.is_stopping()) {
      runs.release(claim);
    } else {
      runs.end(claim, sign_result(result, signer));
    }
  } catch (const store::LostClaim&) {
    throw;
  } catch (const std::exception& failure) {
    runs.end(claim, issuance_failure(failure.what()));
  }
  return runs.find(claim.run_id()).value();
}

Json run_fields(const store::Claim& claim) {
  const evidence::Subject& subject = claim.request().subject;
  return {{"runId", claim.run_id()}, {"repositoryUrl", subject.repository_url}, {"commit", subject.commit}};
}

Json ending_fields(const store::RunState& ended) {
  Json fields{{"runId", ended.id}, {"status", base::name_of(ended.status)}};
  if (ended.verdict()) fields["verdict"] = base::name_of(*ended.verdict());
  if (ended.system_error) fields["cause"] = ended.system_error->message;
  return fields;
}

}  // namespace proofgate::app
