#pragma once

#include <thread>

#include "base/deadline.hpp"
#include "store/run_store.hpp"

namespace proofgate::app {

// Gives one run a cancellation of its own, which follows `outer` and also a request that any process left in the store.
class CancelWatch {
 public:
  CancelWatch(store::RunStore& runs, std::string run_id, base::Cancellation outer);

  const base::Cancellation& cancellation() const { return cancellation_; }

 private:
  base::Cancellation cancellation_;
  std::jthread watcher_;
};

}  // namespace proofgate::app
