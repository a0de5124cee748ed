#include "mcp/call_pool.hpp"

#include <utility>

#include "mcp/json_rpc.hpp"

namespace proofgate::mcp {

CallPool::~CallPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  for (const auto& [id, cancellation] : open_) cancellation.cancel();
  queued_.notify_all();
}

void CallPool::submit(const std::string& id, Work work) {
  const std::scoped_lock lock(mutex_);
  if (unfinished_ >= k_max_open)
    throw RpcError(RpcCode::internal_error,
                   fmt::format("{} calls are open already; wait for their answers", k_max_open));
  const auto [entry, added] = open_.try_emplace(id);
  if (!added) throw RpcError(RpcCode::invalid_request, "A call with this id is still open");
  queue_.emplace_back([work = std::move(work), cancellation = entry->second] { work(cancellation); });
  if (++unfinished_ > threads_.size() && threads_.size() < k_max_running)
    threads_.emplace_back([this] { serve_queue(); });
  queued_.notify_one();
}

void CallPool::release(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  open_.erase(id);
}

void CallPool::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = open_.find(id); found != open_.end()) found->second.cancel();
}

void CallPool::wait_until_idle(std::chrono::milliseconds at_most) {
  std::unique_lock lock(mutex_);
  finished_.wait_for(lock, at_most, [&] { return unfinished_ == 0; });
}

void CallPool::serve_queue() {
  std::unique_lock lock(mutex_);
  for (;;) {
    queued_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (queue_.empty()) return;
    auto task = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    // Destroyed here, outside the lock: the last call of a batch writes the batch's answer as it goes.
    std::exchange(task, nullptr)();
    lock.lock();
    --unfinished_;
    finished_.notify_all();
  }
}

}  // namespace proofgate::mcp
