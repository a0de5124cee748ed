#pragma once

#include "store/database.hpp"
#include "store/owner_lock.hpp"
#include "store/run_store.hpp"

namespace proofgate::store {

class SqliteRuns final : public RunStore {
 public:
  SqliteRuns(Database& database, const fs::path& owners_file) : database_(database), owner_(owners_file) {}

  Run start(const RunRequest& request) override;
  std::optional<Run> enqueue(const RunRequest& request, std::size_t max_waiting) override;
  std::optional<Run> claim() override;
  void release(const std::string& id) override;
  void recover_abandoned() override;

  void set_stage(const std::string& id, evidence::Stage stage) override;
  void append_log(const std::string& id, std::span<const evidence::LogRecord> records) override;
  void complete(const evidence::Report& report, const evidence::Observations& observations,
                const evidence::Receipt& receipt) override;
  void fail(const std::string& id, const SystemError& error) override;

  std::optional<Run> find(const std::string& id) override;
  std::vector<std::string> ids_starting_with(const std::string& prefix) override;
  std::vector<Run> list(const RunFilter& filter) override;
  std::optional<evidence::Receipt> find_receipt(const std::string& id) override;
  void read_log(const std::string& id, const std::function<void(const evidence::LogRecord&)>& visit) override;
  std::int64_t expire_logs(base::Time written_before) override;

 private:
  // These run inside a transaction.
  std::string insert(const RunRequest& request, std::int64_t retries);
  void mark_running(const std::string& id);
  void requeue(const std::string& id, std::int64_t owner, std::int64_t retries_used);
  void end(const std::string& id, std::int64_t owner, RunStatus status, Parameter system_error);

  std::vector<std::string> query_ids(const char* sql, Parameters parameters);

  Database& database_;
  OwnerLock owner_;
};

}  // namespace proofgate::store
