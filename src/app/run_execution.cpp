#include "app/run_execution.hpp"

#include "app/housekeeping.hpp"
#include "app/tested_commits.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::app {
namespace {

// Stores a run's progress, and passes it on.
class StoringObserver final : public runner::Observer {
 public:
  StoringObserver(store::RunStore& runs, std::string id, runner::Observer& next)
      : runs_(runs), id_(std::move(id)), next_(next) {}

  void on_check(const evidence::Check& check) override {
    if (check.outcome == evidence::Outcome::running) runs_.set_stage(id_, check.stage);
    next_.on_check(check);
  }
  void on_log(std::span<const evidence::LogRecord> records) override {
    runs_.append_log(id_, records);
    next_.on_log(records);
  }
  void on_download(const deps::DownloadProgress& progress) override { next_.on_download(progress); }

 private:
  store::RunStore& runs_;
  std::string id_;
  runner::Observer& next_;
};

// Not parse_location: a folder that has since gone must not be read as OWNER/NAME, nor a URL as a folder.
source::Location stored_location(const std::string& source) {
  return source.starts_with('/') ? source::Location{.folder = source} : source::Location{.github_url = source};
}

}  // namespace

store::Run execute_run(Application& application, const store::Run& run, runner::Observer& observer,
                       const base::Cancellation& cancellation, const std::function<bool()>& keeps_for_later) {
  store::RunStore& runs = application.store().runs();
  try {
    // Before the work, so that a missing key does not waste it.
    const signing::Signer signer = application.keys().active();
    tidy_when_due(application);
    StoringObserver storing(runs, run.id, observer);
    runner::Assignment assignment{run.id, run.request.subject, stored_location(run.request.source)};
    if (run.request.contract) assignment.required_runtime_digest = run.request.contract->runtime_digest;
    if (const auto& commit = run.request.tests_from)
      assignment.tests_from = {*commit, known_tests_to_pass(application, *commit)};
    const auto [report, observations] =
        runner::verify(assignment, application.host(), storing, base::Deadline(run.request.timeout, cancellation));
    if (report.reason_code == base::name_of(evidence::Reason::cancelled) && keeps_for_later && keeps_for_later()) {
      runs.release(run.id);
    } else {
      runs.complete(report, observations, evidence::issue_receipt(report, signer));
    }
  } catch (const runner::RuntimeMismatch& mismatch) {
    runs.fail(run.id, {"RUNTIME_IMAGE_MISMATCH", mismatch.what(), false});
  } catch (const std::exception& failure) {
    runs.fail(run.id, {"RECEIPT_ISSUANCE_FAILED", base::printable(failure.what()), true});
  }
  return runs.find(run.id).value();
}

}  // namespace proofgate::app
