#include "mcp/line_reader.hpp"

#include <string>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::mcp {

void read_lines(int descriptor, std::size_t max_bytes, const std::function<void(std::string_view)>& on_line,
                const std::function<void()>& on_oversized) {
  std::string line;
  bool skipping = false;
  const auto end_line = [&] {
    const std::string whole = std::exchange(line, {});
    if (!std::exchange(skipping, false) && !base::trim(whole).empty()) on_line(whole);
  };
  const auto consume = [&](std::string_view chunk) {
    for (;;) {
      const auto end = chunk.find('\n');
      if (!skipping) line += chunk.substr(0, end);
      if (!skipping && line.size() > max_bytes) {
        skipping = true;
        on_oversized();
      }
      if (end == std::string_view::npos) return;
      end_line();
      chunk.remove_prefix(end + 1);
    }
  };
  while (base::read_chunk(descriptor, consume)) {
  }
  end_line();
}

}  // namespace proofgate::mcp
