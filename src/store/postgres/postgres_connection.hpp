#pragma once

#include <map>
#include <memory>

#include "store/postgres/libpq_library.hpp"
#include "store/postgres/postgres_address.hpp"
#include "store/sql/connection.hpp"

namespace proofgate::store {

// Works in the schema `proofgate`. Throws Unreachable when the server is away, or silent for too long.
class PostgresConnection final : public Connection {
 public:
  explicit PostgresConnection(const PostgresAddress& address);

  std::int64_t run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) override;
  // With no time limit, since a migration may take long.
  void execute_script(const std::string& sql) override;
  void exclude_others(const char* name) override;
  bool is_reusable() const override;

  // Whether a channel that this connection listens to was notified in that time.
  bool await_notification(std::chrono::milliseconds time);

 private:
  using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

  void begin(Durability durability) override;
  void roll_back() noexcept override;

  const std::string& prepared_name(const char* sql);
  void command(const char* sql);
  // `sent` is what one of libpq's functions for sending returned.
  Result await_result(int sent, std::chrono::milliseconds patience);
  bool await_socket(short events, std::chrono::milliseconds time) const;
  [[noreturn]] void give_up(std::string_view cause);
  [[noreturn]] void throw_failure(const PGresult* result);

  const LibpqLibrary& pq_ = libpq();
  std::string location_;
  // Null once it is lost. libpq's functions take that for a connection that has failed.
  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, pq_.finish};
  // By the address of their text.
  std::map<const char*, std::string> statements_;
};

}  // namespace proofgate::store
