#pragma once

#include <condition_variable>
#include <thread>

#include "app/application.hpp"
#include "app/event_log.hpp"

namespace proofgate::app {

// Works off the stored queue, which all processes with the same database share.
class RunQueue {
 public:
  // Without a log, only failures are told, as text on standard error.
  RunQueue(Application& application, store::Capacity capacity, EventLog* log = nullptr);
  // Stops the runs in progress and puts them back, for the next process to take up.
  ~RunQueue();

  const store::Capacity& capacity() const { return capacity_; }

  // Submitting and waiting do this by themselves, so that a process that never deals in runs has no workers.
  void start_workers();
  // Starts no more runs, and returns when those in progress have ended.
  void drain();

  store::Admission submit(const store::Submission& submission);

  // The run once it is final, or as it stands when the deadline passes. `on_poll` sees it every so often.
  // Nothing for an unknown id. Throws base::Cancelled.
  std::optional<store::Run> wait_for(const std::string& id, const base::Deadline& deadline,
                                     const std::function<void(const store::Run&)>& on_poll = {});

 private:
  void work();
  bool execute_next();
  void end_when_storage_returns(const std::string& id, const std::string& cause);
  void report_trouble(std::string_view cause);
  // False once the workers are to stop.
  bool pause(std::chrono::milliseconds time);

  Application& application_;
  store::Capacity capacity_;
  EventLog* log_;
  base::Cancellation stopping_;
  std::mutex mutex_;
  std::condition_variable woken_;
  bool is_draining_ = false;
  bool has_news_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace proofgate::app
