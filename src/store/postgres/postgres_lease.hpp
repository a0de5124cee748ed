#pragma once

#include <deque>
#include <thread>

#include "store/sql/database.hpp"
#include "store/worker_access.hpp"

namespace proofgate::store {

struct LeaseTerms {
  std::string run_id;
  std::string secret;
  RunRequest request;
};

// From a row of the SQL type `lease`.
LeaseTerms read_lease_terms(const Row& row);

// Null when the statement, which gives such a row, finds no run.
std::unique_ptr<Lease> take_lease(Database& database, const char* sql, Parameters parameters,
                                  std::chrono::milliseconds length);

// A thread of its own renews it and sends the log. The run never waits for the database: with its output blocked, a
// test could time out, and an outage would become a FAIL.
class PostgresLease final : public Lease {
 public:
  using Clock = std::chrono::steady_clock;

  PostgresLease(LeaseTerms terms, Database& database, std::chrono::milliseconds length, Clock::time_point asked_at);

  bool should_stop() override;
  void set_stage(evidence::Stage stage) override;
  void append_log(std::span<const evidence::LogRecord> records) override;
  void conclude(const Work& last_write) override;
  void hand_in(const std::string& report) override;

 private:
  void keep(const std::stop_token& stop);
  // Renews if that is due, and sends one batch of the log. Returns whether more of it waits.
  bool exchange();
  void renew();
  // Sends the rest of the log and then does `last_step`, again and again while the database is away.
  void finish_with(const std::function<void()>& last_step);
  bool is_lost();
  [[noreturn]] void lose();

  Database& database_;
  std::string secret_;
  std::chrono::milliseconds length_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  // Ahead of the database's own reckoning, and never moved again once it has passed.
  Clock::time_point lapses_at_;
  bool is_cancelled_ = false;
  bool has_news_ = false;
  evidence::Stage stage_ = evidence::Stage::repository;
  // Each is a JSON array.
  std::deque<std::string> unsent_;
  std::int64_t next_sequence_ = 0;

  // Only for the thread that exchanges: the keeper, and after its end the one that finishes.
  Clock::time_point renewed_at_;
  evidence::Stage stage_sent_ = stage_;
  std::jthread keeper_;
};

}  // namespace proofgate::store
