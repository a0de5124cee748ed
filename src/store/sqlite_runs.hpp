#pragma once

#include "base/random.hpp"
#include "store/owner_lock.hpp"
#include "store/readers.hpp"
#include "store/run_store.hpp"

namespace proofgate::store {

// The writes are in sqlite_runs.cpp, and the reads in sqlite_run_reads.cpp.
class SqliteRuns final : public RunStore {
 public:
  SqliteRuns(Database& database, Readers& readers, const fs::path& owners_file)
      : database_(database), readers_(readers), owner_(owners_file) {}

  Run start(const RunRequest& request) override;
  Admission submit(const Submission& submission, const Capacity& capacity) override;
  std::string pair(const std::string& baseline_id, const std::string& candidate_id) override;
  void adopt(const Run& run, const evidence::Receipt& receipt) override;
  std::optional<Run> claim() override;
  void release(const std::string& id) override;
  void recover_abandoned() override;
  void cancel(const std::string& id) override;
  bool is_cancelled(const std::string& id) override;

  void set_stage(const std::string& id, evidence::Stage stage) override;
  void append_log(const std::string& id, std::span<const evidence::LogRecord> records) override;
  void complete(const evidence::Report& report, const evidence::Observations& observations,
                const evidence::Receipt& receipt) override;
  void fail(const std::string& id, const SystemError& error) override;

  std::optional<Run> find(const std::string& id) override;
  std::optional<RunView> view(const std::string& id) override;
  std::optional<RunPair> find_pair(const std::string& id) override;
  std::vector<std::string> ids_starting_with(const std::string& prefix) override;
  std::vector<RunSummary> summarize(const RunFilter& filter) override;
  std::map<RunStatus, std::int64_t> count_by_status() override;

  std::vector<LogEntry> read_log_page(const std::string& id, std::int64_t from_sequence, std::size_t limit) override;
  std::int64_t expire_logs(base::Time written_before) override;

 private:
  // These run inside a transaction.
  std::string insert(const RunRequest& request, std::int64_t retries, std::string id = base::random_uuid());
  std::string insert_pair(const std::string& baseline_id, const std::string& candidate_id);
  std::optional<Admission> find_replay(const Submission& submission);
  bool has_room(std::size_t count, const Capacity& capacity);
  void mark_running(const std::string& id);
  void requeue(const std::string& id, std::int64_t owner, std::int64_t retries_used);
  // A waiting run has no owner.
  void end(const RunState& state, Parameter owner);
  void end_with_receipt(const evidence::Report& report, const evidence::Observations& observations,
                        const evidence::Receipt& receipt, Parameter owner);
  void end_in_error(const std::string& id, Parameter owner, const SystemError& error);

  Database& database_;
  Readers& readers_;
  OwnerLock owner_;
};

}  // namespace proofgate::store
