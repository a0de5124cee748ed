#pragma once

#include <functional>
#include <span>

#include "evidence/log_record.hpp"
#include "evidence/receipt.hpp"
#include "store/run.hpp"

namespace proofgate::store {

struct RunFilter {
  std::optional<std::string> commit;
  std::size_t limit = 20;
};

// Runs, their receipts and their logs. Safe for several threads and processes at once.
// A running run belongs to the store object that started it, and no other can end it.
class RunStore {
 public:
  virtual ~RunStore() = default;

  // Adds a run that the caller executes at once.
  virtual Run start(const RunRequest& request) = 0;
  // Nothing when `max_waiting` runs wait already.
  virtual std::optional<Run> enqueue(const RunRequest& request, std::size_t max_waiting) = 0;
  // Starts the run that has waited longest.
  virtual std::optional<Run> claim() = 0;
  // Puts a claimed run back at its place in the queue.
  virtual void release(const std::string& id) = 0;
  // Of runs whose process has died, those from the queue go back to it once; the rest end as SYSTEM_ERROR.
  virtual void recover_abandoned() = 0;

  virtual void set_stage(const std::string& id, evidence::Stage stage) = 0;
  virtual void append_log(const std::string& id, std::span<const evidence::LogRecord> records) = 0;
  // Stores the final state and the receipt together, or neither.
  virtual void complete(const evidence::Report& report, const evidence::Observations& observations,
                        const evidence::Receipt& receipt) = 0;
  virtual void fail(const std::string& id, const SystemError& error) = 0;

  virtual std::optional<Run> find(const std::string& id) = 0;
  // The ids, two at most, of the runs whose id or receipt hash starts with `prefix`.
  virtual std::vector<std::string> ids_starting_with(const std::string& prefix) = 0;
  // Newest first.
  virtual std::vector<Run> list(const RunFilter& filter) = 0;
  virtual std::optional<evidence::Receipt> find_receipt(const std::string& id) = 0;
  virtual void read_log(const std::string& id, const std::function<void(const evidence::LogRecord&)>& visit) = 0;
  // Returns how many records went. Receipts never expire.
  virtual std::int64_t expire_logs(base::Time written_before) = 0;
};

}  // namespace proofgate::store
