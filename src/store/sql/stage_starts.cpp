#include "store/sql/stage_starts.hpp"

#include "base/text.hpp"

namespace proofgate::store {

StageDurations stage_durations(std::string_view stage_starts, base::Time now) {
  StageDurations durations;
  std::chrono::milliseconds end = now.time_since_epoch();
  const std::vector<std::string_view> lines = base::lines(stage_starts);
  for (std::size_t left = lines.size(); left > 0; --left) {
    const auto [name, time] = base::cut(lines[left - 1], " ");
    const std::chrono::milliseconds start(base::parse_number<std::int64_t>(time).value());
    // The clock may have been set back.
    durations[base::enum_named<evidence::Stage>(name).value()] += std::max(end, start) - start;
    end = start;
  }
  return durations;
}

}  // namespace proofgate::store
