#pragma once

#include <functional>
#include <string_view>

namespace proofgate::mcp {

// Reads to the end of the input. A line past `max_bytes` is reported once, as soon as it is, and is not kept.
void read_lines(int descriptor, std::size_t max_bytes, const std::function<void(std::string_view)>& on_line,
                const std::function<void()>& on_oversized);

}  // namespace proofgate::mcp
