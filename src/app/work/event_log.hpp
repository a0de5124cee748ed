#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/json.hpp"

namespace proofgate::app {

enum class Level { info, error };

// One JSON object a line on standard error. A thread of its own writes them, and when nobody reads, lines are counted
// and dropped: a stuck log collector must not stop the service.
class EventLog {
 public:
  EventLog();

  void write(Level level, std::string_view event, Json fields = Json::object());

 private:
  void write_out(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any has_lines_;
  std::string pending_;
  std::size_t dropped_ = 0;
  std::jthread writer_;
};

}  // namespace proofgate::app
