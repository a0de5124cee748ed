#pragma once

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace proofgate::http {

// Counts and times of requests, in Prometheus's text format.
class RequestMetrics {
 public:
  // `route` is one of a few literals, so a caller cannot add series.
  void record(std::string_view route, int status, std::chrono::microseconds duration);
  std::string text() const;

 private:
  static constexpr std::array k_bounds_seconds{0.001, 0.01, 0.1, 1.0, 10.0};

  struct Series {
    std::map<int, std::uint64_t> by_status;
    std::array<std::uint64_t, k_bounds_seconds.size()> within_bound{};
    std::uint64_t count = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string_view, Series> routes_;
};

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help);

}  // namespace proofgate::http
