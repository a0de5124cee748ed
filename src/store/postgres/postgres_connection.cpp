#include "store/postgres/postgres_connection.hpp"

#include <poll.h>

#include <array>

#include "base/text.hpp"
#include "store/store.hpp"

namespace proofgate::store {
namespace {

constexpr std::chrono::milliseconds k_statement_patience = std::chrono::seconds(30);
constexpr std::chrono::milliseconds k_endless_patience{-1};

// A process that is paused in a transaction must not keep its locks. pg_temp comes last, or it would come first.
// The planner overrates a list's optional filters, and would sort all runs to show the newest.
constexpr const char* k_session_settings = R"(
SET search_path = proofgate, pg_temp;
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '15s';
SET enable_sort = off;
SET jit = off)";

// ? and ?1 become $1. No statement has a question mark in a string.
std::string with_numbered_parameters(std::string_view sql) {
  std::string text;
  int count = 0;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    text += sql[at] == '?' ? '$' : sql[at];
    const bool has_number = at + 1 < sql.size() && std::isdigit(sql[at + 1]) != 0;
    if (sql[at] == '?' && !has_number) text += std::to_string(++count);
  }
  return text;
}

// Text goes as bytes with a length, so that a NUL in it is an error and not its end.
struct WireParameters {
  explicit WireParameters(std::span<const Parameter> parameters) {
    numbers.reserve(parameters.size());
    for (const Parameter& parameter : parameters) std::visit(*this, parameter);
  }

  void operator()(std::nullptr_t) { add(nullptr, 0, false); }
  void operator()(std::int64_t number) { add(numbers.emplace_back(std::to_string(number)).c_str(), 0, false); }
  void operator()(base::Time time) { (*this)(time.time_since_epoch().count()); }
  void operator()(std::string_view text) { add(text.empty() ? "" : text.data(), text.size(), true); }

  void add(const char* value, std::size_t length, bool is_binary) {
    values.push_back(value);
    lengths.push_back(static_cast<int>(length));
    formats.push_back(is_binary ? 1 : 0);
  }

  std::vector<std::string> numbers;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

class PostgresRow final : public Row {
 public:
  PostgresRow(const PGresult* result, int row) : result_(result), row_(row) {}

  bool is_null(int column) const override { return libpq().is_null(result_, row_, column) != 0; }
  std::int64_t integer(int column) const override {
    return is_null(column) ? 0 : base::parse_number<std::int64_t>(text(column)).value();
  }
  std::string_view text(int column) const override {
    return {libpq().value(result_, row_, column), static_cast<std::size_t>(libpq().length(result_, row_, column))};
  }

 private:
  const PGresult* result_;
  int row_;
};

}  // namespace

PostgresConnection::PostgresConnection(const PostgresAddress& address) : location_(address.description()) {
  // The URL can override what stands before it.
  const auto names = std::to_array<const char*>(
      {"connect_timeout", "keepalives_idle", "fallback_application_name", "dbname", "client_encoding", nullptr});
  const auto values = std::to_array<const char*>({"5", "30", "proofgate", address.url().c_str(), "UTF8", nullptr});
  connection_.reset(pq_.connect(names.data(), values.data(), 1));
  if (pq_.status(connection_.get()) != CONNECTION_OK) give_up(pq_.error_message(connection_.get()));
  pq_.set_notice_processor(connection_.get(), [](void*, const char*) {}, nullptr);
  pq_.set_nonblocking(connection_.get(), 1);
  command(k_session_settings);
}

const std::string& PostgresConnection::prepared_name(const char* sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second;
  std::string name = fmt::format("s{}", statements_.size());
  await_result(pq_.send_prepare(connection_.get(), name.c_str(), with_numbered_parameters(sql).c_str(), 0, nullptr),
               k_statement_patience);
  return statements_[sql] = std::move(name);
}

std::int64_t PostgresConnection::run(const char* sql, std::span<const Parameter> parameters, const RowVisitor& visit) {
  const std::string& name = prepared_name(sql);
  const WireParameters wire(parameters);
  const Result result =
      await_result(pq_.send_prepared(connection_.get(), name.c_str(), static_cast<int>(parameters.size()),
                                     wire.values.data(), wire.lengths.data(), wire.formats.data(), 0),
                   k_statement_patience);
  for (int row = 0; row < pq_.row_count(result.get()); ++row) visit(PostgresRow(result.get(), row));
  return base::parse_number<std::int64_t>(pq_.changed_rows(result.get())).value_or(0);
}

void PostgresConnection::execute_script(const std::string& sql) {
  await_result(pq_.send_query(connection_.get(), sql.c_str()), k_endless_patience);
}

void PostgresConnection::command(const char* sql) {
  await_result(pq_.send_query(connection_.get(), sql), k_statement_patience);
}

void PostgresConnection::exclude_others(const char* name) {
  if (execute("SELECT name FROM locks WHERE name = ? FOR UPDATE", {name}) != 1) {
    throw base::Error(fmt::format("database {} lacks the lock {}; restore it from a backup", location_, name));
  }
}

// A server says nothing to an idle connection but goodbye.
bool PostgresConnection::is_reusable() const {
  return pq_.transaction_status(connection_.get()) == PQTRANS_IDLE && !await_socket(POLLIN, {});
}

bool PostgresConnection::await_notification(std::chrono::milliseconds time) {
  await_socket(POLLIN, time);
  if (pq_.consume_input(connection_.get()) == 0) give_up(pq_.error_message(connection_.get()));
  bool is_notified = false;
  while (PGnotify* notification = pq_.next_notification(connection_.get())) {
    pq_.free_memory(notification);
    is_notified = true;
  }
  return is_notified;
}

void PostgresConnection::begin(Durability durability) {
  command(durability == Durability::power_cut ? "BEGIN" : "BEGIN; SET LOCAL synchronous_commit = off");
}

void PostgresConnection::roll_back() noexcept {
  try {
    command("ROLLBACK");
  } catch (const std::exception&) {
    connection_.reset();
  }
}

PostgresConnection::Result PostgresConnection::await_result(int sent, std::chrono::milliseconds patience) {
  PGconn* connection = connection_.get();
  if (sent == 0) give_up(pq_.error_message(connection));
  Result last(nullptr, pq_.clear);
  for (;;) {
    const int unsent = pq_.flush(connection);
    if (unsent < 0) give_up(pq_.error_message(connection));
    if (unsent > 0 || pq_.is_busy(connection) != 0) {
      if (!await_socket(unsent > 0 ? POLLIN | POLLOUT : POLLIN, patience)) give_up("it stayed silent for 30 s");
      if (pq_.consume_input(connection) == 0) give_up(pq_.error_message(connection));
    } else if (PGresult* next = pq_.get_result(connection)) {
      last.reset(next);
    } else {
      break;
    }
  }
  if (pq_.result_status(last.get()) == PGRES_FATAL_ERROR) throw_failure(last.get());
  return last;
}

bool PostgresConnection::await_socket(short events, std::chrono::milliseconds time) const {
  pollfd socket{pq_.socket(connection_.get()), events, 0};
  // A signal is no silence, and the caller will look again.
  return poll(&socket, 1, static_cast<int>(time.count())) != 0;
}

void PostgresConnection::give_up(std::string_view cause) {
  const std::string message =
      fmt::format("cannot use the database {} ({}); check that PostgreSQL runs, and PROOFGATE_DATABASE", location_,
                  base::printable(base::cut(cause, "\n").first));
  connection_.reset();
  throw Unreachable(message);
}

void PostgresConnection::throw_failure(const PGresult* result) {
  const char* code = pq_.error_field(result, PG_DIAG_SQLSTATE);
  if (code == nullptr) give_up(pq_.error_message(connection_.get()));
  const std::string_view state = code;
  const std::string_view cause = pq_.error_field(result, PG_DIAG_MESSAGE_PRIMARY);
  // The connection failed, the server is going down, or it has become a standby.
  if (state.starts_with("08") || state.starts_with("57") || state == "25006") give_up(cause);
  if (state == "22021") throw base::UsageError("text must be UTF-8 and hold no NUL; send it again without such bytes");
  const char* advice = "";
  if (state == "42501") advice = "; only `proofgate worker` can do without the role that owns the database";
  if (state == "53100") advice = "; free some disk space on its server and try again";
  throw base::Error(fmt::format("database {}: {}{}", location_, base::printable(cause), advice));
}

}  // namespace proofgate::store
