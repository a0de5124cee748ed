#include "mcp/line_reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <string>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::mcp {
namespace {

bool wait_for_input(int descriptor, int stop_descriptor) {
  std::array<pollfd, 2> polled{{{descriptor, POLLIN, 0}, {stop_descriptor, POLLIN, 0}}};
  if (TEMP_FAILURE_RETRY(poll(polled.data(), polled.size(), -1)) < 0) base::throw_errno("cannot wait for input");
  return polled[0].revents != 0;
}

}  // namespace

void read_lines(int descriptor, std::size_t max_bytes, const std::function<void(std::string_view)>& on_line,
                const std::function<void()>& on_oversized, int stop_descriptor) {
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
  while (wait_for_input(descriptor, stop_descriptor) && base::read_chunk(descriptor, consume)) {
  }
  end_line();
}

}  // namespace proofgate::mcp
