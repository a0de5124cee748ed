#include "app/work/event_log.hpp"

#include <poll.h>
#include <unistd.h>

#include <climits>

#include "base/time.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_pending_log_bytes = 1 << 20;

// Gives up only when told to stop, or when standard error is broken.
void write_patiently(std::string_view text, const std::stop_token& stop) {
  while (!text.empty()) {
    pollfd output{STDERR_FILENO, POLLOUT, 0};
    if (poll(&output, 1, 200) <= 0) {
      if (stop.stop_requested()) return;
      continue;
    }
    const auto written = ::write(STDERR_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (written < 0) return;
    text.remove_prefix(written);
  }
}

}  // namespace

EventLog::EventLog() : writer_([this](const std::stop_token& stop) { write_out(stop); }) {}

void EventLog::write(Level level, std::string_view event, Json fields) {
  fields["time"] = base::format_time(base::now());
  fields["level"] = level == Level::error ? "error" : "info";
  fields["event"] = event;
  const std::scoped_lock lock(mutex_);
  if (pending_.size() > k_max_pending_log_bytes) {
    ++dropped_;
    return;
  }
  if (dropped_ > 0) fields["linesDropped"] = std::exchange(dropped_, 0);
  // In ASCII, so that a caller's text cannot drive the terminal that shows it.
  pending_.append(fields.dump(-1, ' ', true, Json::error_handler_t::replace)) += '\n';
  has_lines_.notify_one();
}

void EventLog::write_out(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_lines_.wait(lock, stop, [&] { return !pending_.empty(); })) {
    const std::string lines = std::exchange(pending_, {});
    lock.unlock();
    write_patiently(lines, stop);
    lock.lock();
  }
}

}  // namespace proofgate::app
