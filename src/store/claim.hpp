#pragma once

#include <functional>
#include <span>

#include "evidence/log_record.hpp"
#include "store/run.hpp"

namespace proofgate::store {

class Connection;

// The run has ended or gone back into the queue, and nothing that this claim's holder says counts any more.
class LostClaim : public base::Error {
 public:
  explicit LostClaim(const std::string& run_id)
      : Error(fmt::format("run {} is no longer this process's, so its result was dropped; if the process was paused or "
                          "the database was away, start the run again",
                          run_id)) {}
};

// A running run, and the sole right to speak for it. It must not outlive its store.
class Claim {
 public:
  Claim(std::string run_id, RunRequest request) : run_id_(std::move(run_id)), request_(std::move(request)) {}
  virtual ~Claim() = default;

  const std::string& run_id() const { return run_id_; }
  const RunRequest& request() const { return request_; }

  // Whether the run was cancelled, or the claim is lost. Safe on another thread, and does not throw.
  virtual bool should_stop() = 0;
  virtual void set_stage(evidence::Stage stage) = 0;
  virtual void append_log(std::span<const evidence::LogRecord> records) = 0;

  // For the stores: runs `last_write` in a transaction during which the claim is sure to hold. Throws LostClaim.
  virtual void conclude(const std::function<void(Connection&)>& last_write) = 0;

 private:
  std::string run_id_;
  RunRequest request_;
};

}  // namespace proofgate::store
