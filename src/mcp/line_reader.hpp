#pragma once

#include <functional>
#include <string_view>

namespace proofgate::mcp {

// Reads to the end of the input. A line past `max_bytes` is reported once, as soon as it is, and is not kept.
// It also stops once `stop_descriptor` is readable or closed, and no input is waiting.
void read_lines(int descriptor, std::size_t max_bytes, const std::function<void(std::string_view)>& on_line,
                const std::function<void()>& on_oversized, int stop_descriptor = -1);

}  // namespace proofgate::mcp
