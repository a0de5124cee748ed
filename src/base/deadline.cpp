#include "base/deadline.hpp"

#include <algorithm>
#include <thread>

namespace proofgate::base {

bool Cancellation::cancelled() const noexcept {
  for (const Flag* flag = flag_.get(); flag != nullptr; flag = flag->leader.get()) {
    if (flag->is_set.load()) return true;
  }
  return false;
}

Cancellation Cancellation::follower() const {
  Cancellation next;
  next.flag_->leader = flag_;
  return next;
}

Deadline::Deadline(Clock::duration budget, Cancellation cancellation)
    : end_(Clock::now() + budget), cancellation_(std::move(cancellation)) {}

Deadline Deadline::within(Clock::duration budget) const {
  return Deadline(std::min(budget, end_ - Clock::now()), cancellation_);
}

std::chrono::milliseconds Deadline::remaining() const {
  return std::chrono::ceil<std::chrono::milliseconds>(std::max(end_ - Clock::now(), Clock::duration::zero()));
}

void Deadline::check() const {
  if (cancellation_.cancelled()) throw Cancelled();
  if (Clock::now() >= end_) throw TimedOut();
}

void Deadline::sleep(Clock::duration duration) const {
  const auto wake = Clock::now() + duration;
  for (check(); Clock::now() < wake; check()) {
    std::this_thread::sleep_until(std::min(wake, Clock::now() + k_poll_interval));
  }
}

}  // namespace proofgate::base
