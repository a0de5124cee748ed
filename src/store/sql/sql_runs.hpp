#pragma once

#include "base/random.hpp"
#include "store/run_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

// All that both databases do alike. They differ in how a run is held: by a file lock, or by a lease.
// The writes are in sql_runs.cpp, and the reads in sql_run_reads.cpp.
class SqlRuns : public RunStore {
 public:
  // `machine` names the queue that only this machine works off.
  SqlRuns(Database& database, std::string machine) : database_(database), machine_(std::move(machine)) {}

  Admission submit(const Submission& submission, const Capacity& capacity, Pool pool) final;
  std::string pair(const std::string& baseline_id, const std::string& candidate_id) final;
  void adopt(const Run& run, const evidence::Receipt& receipt) final;
  void release(Claim& claim) final;
  void end(Claim& claim, const Ending& ending) final;
  void recover_abandoned() final;
  void cancel(const std::string& id) final;

  std::optional<Run> find(const std::string& id) final { return find_run(database_, id); }
  std::optional<RunView> view(const std::string& id) final;
  std::optional<RunPair> find_pair(const std::string& id) final;
  std::vector<std::string> ids_starting_with(const std::string& prefix) final;
  std::vector<RunSummary> summarize(const RunFilter& filter) final;
  std::map<RunStatus, std::int64_t> count_by_status() final;

  std::vector<LogEntry> read_log_page(const std::string& id, std::int64_t from_sequence, std::size_t limit,
                                      LogOrder order) final;
  std::optional<std::string> read_test_results(const std::string& id, std::int64_t page) final;
  std::int64_t expire_logs(base::Time written_before) final;

  // For a transaction that has locked the run.
  static std::optional<Run> find_run(Statements& statements, const std::string& id);
  static void end_run(Connection& connection, const std::string& id, const Ending& ending);

 protected:
  // Where a run waits, and how often it goes back there when its holder dies.
  struct Seat {
    std::string place;
    std::int64_t turn = 0;
    std::int64_t retries = 0;
  };

  static std::string insert(Connection& connection, const RunRequest& request, const Seat& seat,
                            std::string id = base::random_uuid());

  Database& database() const { return database_; }
  std::string place_of(Pool pool) const { return pool == Pool::shared ? "" : machine_; }

 private:
  // The ids of the running runs whose holder has gone. In a transaction, they stay so until it ends.
  virtual std::vector<std::string> find_abandoned(Statements& statements) = 0;

  Database& database_;
  std::string machine_;
};

}  // namespace proofgate::store
