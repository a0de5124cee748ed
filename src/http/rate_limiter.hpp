#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace proofgate::http {

// Lets each caller make `count` requests at once, and then `count` a minute, evenly spaced.
class RateLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RateLimiter(std::size_t count) : spacing_(Clock::duration(k_window) / count) {}

  // Nothing when the request may go on; else how long to wait.
  std::optional<std::chrono::seconds> delay_for(const std::string& address, Clock::time_point now = Clock::now());

 private:
  static constexpr std::chrono::minutes k_window{1};

  Clock::duration spacing_;
  std::mutex mutex_;
  // When each caller's allowance will be whole again.
  std::unordered_map<std::string, Clock::time_point> restored_at_;
  Clock::time_point next_sweep_;
};

}  // namespace proofgate::http
