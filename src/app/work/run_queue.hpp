#pragma once

#include "app/work/replica.hpp"

namespace proofgate::app {

// Works off the stored queue, which all processes with the same database share.
class RunQueue {
 public:
  // Without a log, only failures are told, as text on standard error. Only a replica deals in the queue that other
  // machines share: a developer's MCP server must not run strangers' commits.
  RunQueue(Application& application, store::Capacity capacity, EventLog* log = nullptr, Replica* replica = nullptr);
  // Stops the runs in progress and puts them back, for the next process to take up.
  ~RunQueue() { stopping_.cancel(); }

  const store::Capacity& capacity() const { return capacity_; }
  store::Pool pool() const { return replica_ != nullptr ? store::Pool::shared : store::Pool::this_machine; }

  // Submitting and waiting do this by themselves, so that a process that never deals in runs has no workers.
  void start_workers() { workers_.start(); }
  // Starts no more runs, and returns when those in progress have ended.
  void drain() { workers_.drain(); }

  store::Admission submit(const store::Submission& submission);

  // The run once it is final, or as it stands when the deadline passes. `on_poll` sees it every so often.
  // Nothing for an unknown id. Throws base::Cancelled.
  std::optional<store::Run> wait_for(const std::string& id, const base::Deadline& deadline,
                                     const std::function<void(const store::Run&)>& on_poll = {});

 private:
  bool execute_next();
  void end_when_storage_returns(store::Claim& claim, const std::string& cause);

  Application& application_;
  store::Capacity capacity_;
  EventLog* log_;
  Replica* replica_;
  base::Cancellation stopping_;
  WorkLoop workers_;
};

}  // namespace proofgate::app
