#include "app/work/cancel_watch.hpp"

#include <condition_variable>

namespace proofgate::app {

CancelWatch::CancelWatch(store::Claim& claim, const base::Cancellation& outer)
    : cancellation_(outer.follower()), watcher_([this, &claim](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any timer;
        std::unique_lock lock(mutex);
        while (!claim.should_stop()) {
          if (timer.wait_for(lock, stop, base::Deadline::k_poll_interval, [&] { return stop.stop_requested(); }))
            return;
        }
        cancellation_.cancel();
      }) {}

}  // namespace proofgate::app
