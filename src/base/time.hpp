#pragma once

#include <chrono>
#include <string>

namespace proofgate::base {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

Time now();

// UTC with milliseconds: 2026-01-02T03:04:05.678Z.
std::string format_time(Time time);

// For people: 340 ms, 12.3 s, 4 min 05 s.
std::string format_duration(std::chrono::milliseconds duration);

}  // namespace proofgate::base
