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
  void cancel() const noexcept { flag_->is_set.store(true); }
  bool cancelled() const noexcept;

  // One that is cancelled along with this one, and can also be cancelled on its own.
  Cancellation follower() const;

 private:
  struct Flag {
    std::atomic<bool> is_set = false;
    std::shared_ptr<const Flag> leader;
  };
  std::shared_ptr<Flag> flag_ = std::make_shared<Flag>();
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
