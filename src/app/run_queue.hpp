#pragma once

#include <condition_variable>
#include <thread>

#include "app/application.hpp"

namespace proofgate::app {

// Works off the stored queue, which all processes with the same database share.
class RunQueue {
 public:
  RunQueue(Application& application, std::size_t workers, std::size_t max_waiting);
  // Stops the runs in progress and puts them back, for the next process to take up.
  ~RunQueue();

  // Submitting and waiting do this by themselves, so that a process that never deals in runs has no workers.
  void start_workers();

  // Nothing when the queue is full.
  std::optional<store::Run> submit(const store::RunRequest& request);

  // The run once it is final, or as it stands when the deadline passes. `on_poll` sees it every so often.
  // Nothing for an unknown id. Throws base::Cancelled.
  std::optional<store::Run> wait_for(const std::string& id, const base::Deadline& deadline,
                                     const std::function<void(const store::Run&)>& on_poll = {});

 private:
  void work();
  bool execute_next();

  Application& application_;
  std::size_t worker_count_;
  std::size_t max_waiting_;
  base::Cancellation stopping_;
  std::mutex mutex_;
  std::condition_variable submitted_;
  std::vector<std::jthread> workers_;
};

}  // namespace proofgate::app
