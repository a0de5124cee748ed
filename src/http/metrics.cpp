#include "http/metrics.hpp"

#include <fmt/format.h>

namespace proofgate::http {

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

void RequestMetrics::record(std::string_view route, int status, std::chrono::microseconds duration) {
  const double seconds = std::chrono::duration<double>(duration).count();
  const std::scoped_lock lock(mutex_);
  Series& series = routes_[route];
  ++series.by_status[status];
  ++series.count;
  series.seconds += seconds;
  for (std::size_t index = 0; index < k_bounds_seconds.size(); ++index) {
    if (seconds <= k_bounds_seconds.at(index)) ++series.within_bound.at(index);
  }
}

std::string RequestMetrics::text() const {
  constexpr std::string_view k_count = "proofgate_http_requests_total";
  constexpr std::string_view k_time = "proofgate_http_request_duration_seconds";
  std::string counts = metric_heading(k_count, "counter", "Requests answered.");
  std::string times = metric_heading(k_time, "histogram", "From a request's head to the start of its response.");
  const std::scoped_lock lock(mutex_);
  for (const auto& [route, series] : routes_) {
    const std::string label = fmt::format("route=\"{}\"", route);
    for (const auto& [status, count] : series.by_status) {
      counts += fmt::format("{}{{{},status=\"{}\"}} {}\n", k_count, label, status, count);
    }
    for (std::size_t index = 0; index < k_bounds_seconds.size(); ++index) {
      times += fmt::format("{}_bucket{{{},le=\"{}\"}} {}\n", k_time, label, k_bounds_seconds.at(index),
                           series.within_bound.at(index));
    }
    times += fmt::format("{0}_bucket{{{1},le=\"+Inf\"}} {2}\n{0}_sum{{{1}}} {3}\n{0}_count{{{1}}} {2}\n", k_time, label,
                         series.count, series.seconds);
  }
  return counts + times;
}

}  // namespace proofgate::http
