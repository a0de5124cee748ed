#pragma once

#include <thread>

#include "base/deadline.hpp"
#include "store/claim.hpp"

namespace proofgate::app {

// Gives one run a cancellation of its own, which follows `outer` and also the run's claim.
class CancelWatch {
 public:
  CancelWatch(store::Claim& claim, const base::Cancellation& outer);

  const base::Cancellation& cancellation() const { return cancellation_; }

 private:
  base::Cancellation cancellation_;
  std::jthread watcher_;
};

}  // namespace proofgate::app
