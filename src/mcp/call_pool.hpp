#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/deadline.hpp"

namespace proofgate::mcp {

// Runs tool calls beside the thread that reads, so that a slow one holds up neither others nor its own cancellation.
class CallPool {
 public:
  using Work = std::function<void(const base::Cancellation&)>;

  static constexpr std::size_t k_max_running = 32;
  static constexpr std::size_t k_max_open = 1024;

  CallPool() = default;
  CallPool(const CallPool&) = delete;
  CallPool& operator=(const CallPool&) = delete;
  // Cancels what is still open, and waits for it to stop.
  ~CallPool();

  // `work` may not throw. Throws RpcError if the id is in use, or too many calls are open.
  void submit(const std::string& id, Work work);
  // Frees the id for another call. `work` calls this before it answers.
  void release(const std::string& id);
  // Ignores an unknown id.
  void cancel(const std::string& id);
  void wait_until_idle(std::chrono::milliseconds at_most);

 private:
  void serve_queue();

  std::mutex mutex_;
  std::condition_variable queued_;
  std::condition_variable finished_;
  std::map<std::string, base::Cancellation> open_;
  std::deque<std::function<void()>> queue_;
  // Queued or running.
  std::size_t unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace proofgate::mcp
