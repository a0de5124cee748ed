#include "app/work/work_loop.hpp"

#include "base/text.hpp"

namespace proofgate::app {

void WorkLoop::start() {
  const std::lock_guard lock(mutex_);
  while (!is_draining_ && threads_.size() < plan_.threads) threads_.emplace_back([this] { work(); });
}

void WorkLoop::wake() {
  const std::lock_guard lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void WorkLoop::drain() {
  std::vector<std::jthread> threads;
  const std::lock_guard lock(mutex_);
  is_draining_ = true;
  // They are joined after the lock is released.
  threads.swap(threads_);
  woken_.notify_all();
}

bool WorkLoop::pause(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  woken_.wait_for(lock, time, [&] { return is_draining_ || std::exchange(has_news_, false); });
  return !is_draining_;
}

bool WorkLoop::is_draining() {
  const std::lock_guard lock(mutex_);
  return is_draining_;
}

void WorkLoop::report_trouble(std::string_view cause) {
  if (log_ != nullptr) return log_->write(Level::error, plan_.failure_event, {{"cause", cause}});
  fmt::print(stderr, "proofgate: will try again: {}\n", base::printable(cause));
}

void WorkLoop::work() {
  using namespace std::chrono_literals;
  for (auto rest = 0ms; pause(rest);) {
    try {
      rest = plan_.step() ? 0ms : plan_.rest;
    } catch (const std::exception& failure) {
      report_trouble(failure.what());
      rest = std::max(plan_.rest, 1000ms);
    }
  }
}

}  // namespace proofgate::app
