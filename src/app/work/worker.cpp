#include "app/work/worker.hpp"

#include "app/work/housekeeping.hpp"
#include "app/work/worker_report.hpp"

namespace proofgate::app {
namespace {

store::PostgresSettings worker_settings(const Application& application, std::size_t runs_at_once) {
  auto settings = application.postgres();
  if (!settings) {
    throw base::UsageError(
        "a worker needs PROOFGATE_DATABASE, a postgresql:// URL; with SQLite, use `proofgate serve --workers N`");
  }
  // No renewal should wait for a connection.
  settings->connections = runs_at_once;
  return *settings;
}

}  // namespace

Worker::Worker(Application& application, std::size_t runs_at_once)
    : application_(application),
      database_(store::open_worker_access(worker_settings(application, runs_at_once))),
      runs_({"queue_failed", runs_at_once, std::chrono::seconds(2), [this] { return execute_next(); }}, &log_),
      housekeeping_(housekeeping_plan([this] { tidy_cache(application_); }), &log_) {
  check_rights();
  runner::probe_sandbox(application.host(), base::Deadline(std::chrono::minutes(1)));
  if (fs::exists(application.home().keys())) {
    log_.write(Level::error, "worker_has_keys", {{"hint", "Give the worker a PROOFGATE_HOME of its own."}});
  }
  runs_.start();
  housekeeping_.start();
  queue_ = database_->subscribe([this] { runs_.wake(); });
}

void Worker::check_rights() {
  const store::Rights rights = database_->rights();
  if (rights == store::Rights::none) {
    throw base::UsageError(
        fmt::format("the role {0} may not work here; with the server's PROOFGATE_DATABASE, run `proofgate database "
                    "allow-worker {0}`",
                    database_->role()));
  }
  if (rights == store::Rights::more) {
    log_.write(Level::error, "worker_has_too_many_rights",
               {{"hint", "Give it a role of its own: see `proofgate database allow-worker --help`."}});
  } else if (rights == store::Rights::no_schema) {
    log_.write(Level::error, "database_is_empty",
               {{"hint", "The worker waits until `proofgate serve` has set it up."}});
  }
}

bool Worker::execute_next() {
  const auto lease = database_->claim();
  if (!lease) return false;
  // One notification may stand for several runs.
  runs_.wake();
  const Json fields = run_fields(*lease);
  log_.write(Level::info, "run_started", fields);
  try {
    runner::Observer nobody;
    const RunResult result = attempt_run(application_.host(), *lease, nobody, {});
    // The lease lapses, and the run goes to another worker.
    if (was_killed(result) && runs_.is_draining()) throw store::LostClaim(lease->run_id());
    lease->hand_in(worker_report_text(result));
    log_.write(Level::info, "run_reported", fields);
  } catch (const store::LostClaim&) {
    log_.write(Level::error, "lease_lost", fields);
  }
  return true;
}

}  // namespace proofgate::app
