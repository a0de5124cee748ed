#include "app/run_queue.hpp"

#include "app/run_execution.hpp"
#include "base/text.hpp"

namespace proofgate::app {

using namespace std::chrono_literals;

RunQueue::RunQueue(Application& application, std::size_t workers, std::size_t max_waiting)
    : application_(application), worker_count_(workers), max_waiting_(max_waiting) {}

RunQueue::~RunQueue() {
  stopping_.cancel();
  submitted_.notify_all();
}

void RunQueue::start_workers() {
  const std::lock_guard lock(mutex_);
  while (workers_.size() < worker_count_) workers_.emplace_back([this] { work(); });
}

std::optional<store::Run> RunQueue::submit(const store::RunRequest& request) {
  auto run = application_.store().runs().enqueue(request, max_waiting_);
  start_workers();
  submitted_.notify_one();
  return run;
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

bool RunQueue::execute_next() {
  store::RunStore& runs = application_.store().runs();
  runs.recover_abandoned();
  const auto run = runs.claim();
  if (!run) return false;
  runner::Observer nobody;
  execute_run(application_, *run, nobody, stopping_, [this] { return stopping_.cancelled(); });
  return true;
}

void RunQueue::work() {
  while (!stopping_.cancelled()) {
    try {
      if (execute_next()) continue;
    } catch (const std::exception& failure) {
      fmt::print(stderr, "proofgate: the run queue will try again: {}\n", base::printable(failure.what()));
    }
    // Other processes add runs too, and tell nobody.
    std::unique_lock lock(mutex_);
    submitted_.wait_for(lock, 250ms);
  }
}

}  // namespace proofgate::app
