#include "store/postgres/postgres_lease.hpp"

#include "store/store.hpp"

namespace proofgate::store {
namespace {

// A renewal also brings word of a cancellation.
constexpr std::chrono::milliseconds k_renewal_interval{1000};
constexpr std::chrono::milliseconds k_lease_tick{200};

std::optional<std::int64_t> lease_answer(Database& database, const char* sql, Parameters parameters) {
  const auto read = [](const Row& row) { return row.is_null(0) ? std::nullopt : std::optional(row.integer(0)); };
  return database.find(sql, parameters, read).value();
}

}  // namespace

LeaseTerms read_lease_terms(const Row& row) {
  std::optional<evidence::Contract> contract;
  if (!row.is_null(3)) contract = evidence::read_contract(base::JsonReader(base::parse_json(row.text(3))));
  return {first_text(row), std::string(row.text(1)), read_request(row.text(2), std::move(contract), {})};
}

std::unique_ptr<Lease> take_lease(Database& database, const char* sql, Parameters parameters,
                                  std::chrono::milliseconds length) {
  const auto asked_at = PostgresLease::Clock::now();
  auto terms = database.find(sql, parameters, read_lease_terms);
  if (!terms) return nullptr;
  return std::make_unique<PostgresLease>(std::move(*terms), database, length, asked_at);
}

PostgresLease::PostgresLease(LeaseTerms terms, Database& database, std::chrono::milliseconds length,
                             Clock::time_point asked_at)
    : Lease(std::move(terms.run_id), std::move(terms.request)),
      database_(database),
      secret_(std::move(terms.secret)),
      length_(length),
      lapses_at_(asked_at + length),
      renewed_at_(asked_at),
      keeper_([this](const std::stop_token& stop) { keep(stop); }) {}

bool PostgresLease::is_lost() {
  const std::scoped_lock lock(mutex_);
  return Clock::now() >= lapses_at_;
}

void PostgresLease::lose() {
  const std::scoped_lock lock(mutex_);
  lapses_at_ = {};
  throw LostClaim(run_id());
}

bool PostgresLease::should_stop() {
  const std::scoped_lock lock(mutex_);
  return is_cancelled_ || Clock::now() >= lapses_at_;
}

void PostgresLease::set_stage(evidence::Stage stage) {
  const std::scoped_lock lock(mutex_);
  stage_ = stage;
  has_news_ = true;
  changed_.notify_one();
}

void PostgresLease::append_log(std::span<const evidence::LogRecord> records) {
  const std::scoped_lock lock(mutex_);
  Json batch = Json::array();
  for (const evidence::LogRecord& record : records) {
    batch.push_back({{"sequence", next_sequence_++},
                     {"stream", base::name_of(record.stream)},
                     {"written", record.created_at.time_since_epoch().count()},
                     {"content", record.content}});
  }
  unsent_.push_back(base::dump_json(batch));
  has_news_ = true;
  changed_.notify_one();
}

void PostgresLease::renew() {
  const auto asked_at = Clock::now();
  std::unique_lock lock(mutex_);
  const evidence::Stage stage = stage_;
  lock.unlock();
  if (stage == stage_sent_ && asked_at < renewed_at_ + std::min(k_renewal_interval, length_ / 5)) return;
  const auto cancelled = lease_answer(database_, "SELECT worker_renew(?, ?, ?, ?)",
                                      {run_id(), secret_, length_.count(), base::name_of(stage)});
  if (!cancelled) lose();
  renewed_at_ = asked_at;
  stage_sent_ = stage;
  lock.lock();
  is_cancelled_ = *cancelled != 0;
  // Once it has lapsed the sandbox may have been stopped, and the report would tell of a cancellation.
  if (Clock::now() < lapses_at_) lapses_at_ = asked_at + length_;
}

bool PostgresLease::exchange() {
  if (is_lost()) lose();
  renew();
  std::unique_lock lock(mutex_);
  if (unsent_.empty()) return false;
  const std::string& batch = unsent_.front();
  lock.unlock();
  if (!lease_answer(database_, "SELECT worker_log(?, ?, ?)", {run_id(), secret_, batch})) lose();
  lock.lock();
  unsent_.pop_front();
  return !unsent_.empty();
}

void PostgresLease::keep(const std::stop_token& stop) {
  bool has_more = false;
  while (!is_lost()) {
    if (!has_more) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stop, k_lease_tick, [&] { return std::exchange(has_news_, false); });
    }
    if (stop.stop_requested()) return;
    try {
      has_more = exchange();
    } catch (const std::exception&) {
      // If it lasts, the lease lapses or its last step meets the same failure.
      has_more = false;
    }
  }
}

void PostgresLease::finish_with(const std::function<void()>& last_step) {
  keeper_ = {};
  for (;;) {
    try {
      if (!exchange()) return last_step();
    } catch (const Unreachable&) {
      std::this_thread::sleep_for(k_lease_tick);
    }
  }
}

void PostgresLease::conclude(const Work& last_write) {
  finish_with([&] {
    database_.transaction(Durability::power_cut, [&](Connection& connection) {
      const char* lock_run = "SELECT id FROM runs WHERE id = ? AND is_leased(runs, ?) FOR UPDATE";
      if (!connection.find(lock_run, {run_id(), secret_}, first_text)) lose();
      last_write(connection);
    });
  });
}

void PostgresLease::hand_in(const std::string& report) {
  finish_with([&] {
    if (!lease_answer(database_, "SELECT worker_report(?, ?, ?)", {run_id(), secret_, report})) lose();
  });
}

}  // namespace proofgate::store
