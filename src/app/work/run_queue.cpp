#include "app/work/run_queue.hpp"

#include "app/work/run_execution.hpp"

namespace proofgate::app {

using namespace std::chrono_literals;

// Other processes add runs too, and tell nobody.
RunQueue::RunQueue(Application& application, store::Capacity capacity, EventLog* log, Replica* replica)
    : application_(application),
      capacity_(capacity),
      log_(log),
      replica_(replica),
      workers_({"queue_failed", capacity.active, 250ms, [this] { return execute_next(); }}, log) {}

store::Admission RunQueue::submit(const store::Submission& submission) {
  store::Admission admission = application_.store().runs().submit(submission, capacity_, pool());
  start_workers();
  workers_.wake();
  return admission;
}

std::optional<store::Run> RunQueue::wait_for(const std::string& id, const base::Deadline& deadline,
                                             const std::function<void(const store::Run&)>& on_poll) {
  for (;;) {
    auto run = application_.store().runs().find(id);
    if (!run || run->is_final()) return run;
    start_workers();
    if (on_poll) on_poll(*run);
    try {
      deadline.sleep(50ms);
    } catch (const base::TimedOut&) {
      return run;
    }
  }
}

// On a full disk not even the failure can be stored, and while this process lives no other would take the run over.
void RunQueue::end_when_storage_returns(store::Claim& claim, const std::string& cause) {
  for (workers_.report_trouble(cause); workers_.pause(1s);) {
    try {
      return application_.store().runs().end(claim, issuance_failure(cause));
    } catch (const store::LostClaim&) {
      return;
    } catch (const base::Error& failure) {
      workers_.report_trouble(failure.what());
    }
  }
}

bool RunQueue::execute_next() {
  store::RunStore& runs = application_.store().runs();
  runs.recover_abandoned();
  // A replica that lacks the key leaves the runs to others.
  if (replica_ != nullptr) replica_->signer();
  const auto claim = runs.claim(pool());
  if (!claim) return false;
  Json fields = run_fields(*claim);
  if (log_ != nullptr) log_->write(Level::info, "run_started", fields);
  try {
    runner::Observer nobody;
    const Execution execution{stopping_, [this] { return stopping_.cancelled() || workers_.is_draining(); }};
    fields.update(ending_fields(execute_run(application_, *claim, nobody, execution)));
    if (log_ != nullptr) log_->write(Level::info, "run_ended", fields);
  } catch (const std::exception& failure) {
    end_when_storage_returns(*claim, failure.what());
  }
  return true;
}

}  // namespace proofgate::app
