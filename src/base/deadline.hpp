#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include "base/error.hpp"

namespace proofgate::base {

class TimedOut : public Error {
 public:
  TimedOut() : Error("the time limit was reached") {}
};

class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

// Copies share one flag. cancel() is safe in a signal handler.
class Cancellation {
 public:
  void cancel() const noexcept { flag_->store(true); }
  bool cancelled() const noexcept { return flag_->load(); }

 private:
  std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

// When work has to stop: at a point in time, or on request. Every blocking call takes one.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  // How long a blocking call may wait before it looks at its deadline again.
  static constexpr std::chrono::milliseconds k_poll_interval{50};

  explicit Deadline(Clock::duration budget, Cancellation cancellation = {});

  // The earlier of this deadline and `budget` from now, with the same cancellation.
  Deadline within(Clock::duration budget) const;
  std::chrono::milliseconds remaining() const;
  bool has_passed() const { return cancellation_.cancelled() || Clock::now() >= end_; }

  // Both throw Cancelled or TimedOut.
  void check() const;
  void sleep(Clock::duration duration) const;

 private:
  Clock::time_point end_;
  Cancellation cancellation_;
};

}  // namespace proofgate::base
