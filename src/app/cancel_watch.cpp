#include "app/cancel_watch.hpp"

#include <condition_variable>

namespace proofgate::app {
namespace {

// Storage that fails is no request to stop, and the run will meet that failure by itself.
bool was_asked_to_stop(store::RunStore& runs, const std::string& id) {
  try {
    return runs.is_cancelled(id);
  } catch (const base::Error&) {
    return false;
  }
}

}  // namespace

CancelWatch::CancelWatch(store::RunStore& runs, std::string run_id, base::Cancellation outer)
    : watcher_([this, &runs, id = std::move(run_id), parent = std::move(outer)](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any timer;
        std::unique_lock lock(mutex);
        while (!parent.cancelled() && !was_asked_to_stop(runs, id)) {
          if (timer.wait_for(lock, stop, base::Deadline::k_poll_interval, [&] { return stop.stop_requested(); }))
            return;
        }
        cancellation_.cancel();
      }) {}

}  // namespace proofgate::app
