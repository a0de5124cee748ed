#include "app/run_queue.hpp"

#include "app/cancel_watch.hpp"
#include "app/run_execution.hpp"
#include "base/text.hpp"

namespace proofgate::app {

using namespace std::chrono_literals;

RunQueue::RunQueue(Application& application, store::Capacity capacity, EventLog* log)
    : application_(application), capacity_(capacity), log_(log) {}

RunQueue::~RunQueue() {
  stopping_.cancel();
  drain();
}

void RunQueue::start_workers() {
  const std::lock_guard lock(mutex_);
  while (!is_draining_ && workers_.size() < capacity_.active) workers_.emplace_back([this] { work(); });
}

void RunQueue::drain() {
  std::vector<std::jthread> workers;
  const std::lock_guard lock(mutex_);
  is_draining_ = true;
  // They are joined after the lock is released.
  workers.swap(workers_);
  woken_.notify_all();
}

store::Admission RunQueue::submit(const store::Submission& submission) {
  store::Admission admission = application_.store().runs().submit(submission, capacity_);
  start_workers();
  const std::lock_guard lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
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

bool RunQueue::pause(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  woken_.wait_for(lock, time, [&] { return is_draining_ || std::exchange(has_news_, false); });
  return !is_draining_;
}

void RunQueue::report_trouble(std::string_view cause) {
  if (log_ != nullptr) return log_->write(Level::error, "queue_failed", {{"cause", cause}});
  fmt::print(stderr, "proofgate: the run queue will try again: {}\n", base::printable(cause));
}

// On a full disk not even the failure can be stored, and while this process lives no other would take the run over.
void RunQueue::end_when_storage_returns(const std::string& id, const std::string& cause) {
  store::RunStore& runs = application_.store().runs();
  for (report_trouble(cause); pause(1s);) {
    try {
      if (!runs.view(id).value().is_final()) runs.fail(id, {"RECEIPT_ISSUANCE_FAILED", base::printable(cause), true});
      return;
    } catch (const base::Error& failure) {
      report_trouble(failure.what());
    }
  }
}

bool RunQueue::execute_next() {
  store::RunStore& runs = application_.store().runs();
  runs.recover_abandoned();
  const auto run = runs.claim();
  if (!run) return false;
  const evidence::Subject& subject = run->request.subject;
  Json fields{{"runId", run->id}, {"repositoryUrl", subject.repository_url}, {"commit", subject.commit}};
  if (log_ != nullptr) log_->write(Level::info, "run_started", fields);
  try {
    const CancelWatch watch(runs, run->id, stopping_);
    runner::Observer nobody;
    const store::Run ended =
        execute_run(application_, *run, nobody, watch.cancellation(), [this] { return stopping_.cancelled(); });
    fields["status"] = base::name_of(ended.status);
    if (ended.verdict()) fields["verdict"] = base::name_of(*ended.verdict());
    if (ended.system_error) fields["cause"] = ended.system_error->message;
    if (log_ != nullptr) log_->write(Level::info, "run_ended", fields);
  } catch (const std::exception& failure) {
    end_when_storage_returns(run->id, failure.what());
  }
  return true;
}

void RunQueue::work() {
  for (auto rest = 0ms; pause(rest);) {
    try {
      // Other processes add runs too, and tell nobody.
      rest = execute_next() ? 0ms : 250ms;
    } catch (const std::exception& failure) {
      report_trouble(failure.what());
      rest = 1s;
    }
  }
}

}  // namespace proofgate::app
