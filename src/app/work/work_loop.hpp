#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "app/work/event_log.hpp"

namespace proofgate::app {

// Threads that take the same step again and again, and rest when there is nothing to do.
class WorkLoop {
 public:
  struct Plan {
    // The event under which a step's failure is logged.
    const char* failure_event;
    std::size_t threads = 1;
    std::chrono::milliseconds rest;
    // Returns whether it found something to do.
    std::function<bool()> step;
  };

  // Without a log, failures are told as text on standard error.
  WorkLoop(Plan plan, EventLog* log) : plan_(std::move(plan)), log_(log) {}
  ~WorkLoop() { drain(); }

  // Does nothing the second time, or after `drain`.
  void start();
  // Cuts one thread's rest short.
  void wake();
  // Starts no more steps, and returns when those in progress have ended.
  void drain();

  // For a step. False once the loop is to stop.
  bool pause(std::chrono::milliseconds time);
  bool is_draining();
  void report_trouble(std::string_view cause);

 private:
  void work();

  Plan plan_;
  EventLog* log_;
  std::mutex mutex_;
  std::condition_variable woken_;
  bool is_draining_ = false;
  bool has_news_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace proofgate::app
