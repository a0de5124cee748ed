#include "store/stores.hpp"

#include <future>
#include <latch>

#include "base/environment.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace proofgate::store {
namespace {

std::string cluster_url() {
  const auto url = base::variable("PROOFGATE_TEST_DATABASE");
  if (!url) throw base::Error("these tests need a PostgreSQL; start them with `tests/support/postgres run`");
  return *url;
}

std::string create_in_cluster(std::string_view kind, std::string_view options) {
  std::string name = "test_" + base::random_uuid().substr(0, 8);
  PostgresConnection(PostgresAddress(cluster_url()))
      .execute_script(fmt::format("CREATE {} {} {}", kind, name, options));
  return name;
}

}  // namespace

TestDatabase::TestDatabase(std::string_view options) : name_(create_in_cluster("DATABASE", options)) {}

std::string TestDatabase::url(std::string_view role) const {
  return fmt::format("{}&dbname={}&user={}", cluster_url(), name_, role);
}

std::string TestDatabase::add_role(std::string_view options) const { return create_in_cluster("USER", options); }

std::unique_ptr<Store> StoreTest::open_again(std::chrono::milliseconds lease) const {
  if (!database_) return open_sqlite_store(folder_ / "test.db");
  PostgresSettings settings = database_->settings();
  settings.lease = lease;
  return open_postgres_store(settings);
}

RunRequest request_of(std::string caller, char commit_digit) {
  const std::string url = "https://github.com/acme/widget";
  return {.subject = {url,
                      std::string(40, commit_digit),
                      {evidence::RefType::branch, "it's ?1 größer"},
                      {std::string(64, 'b')}},
          .source = url,
          .timeout = std::chrono::minutes(10),
          .audience = {std::move(caller)}};
}

std::string enqueue(RunStore& runs, const std::string& caller) {
  return runs.submit({request_of(caller)}, {.waiting = 1000}, Pool::shared).id;
}

SignedReport passing_report(const Claim& claim) {
  const evidence::Report report{.run_id = claim.run_id(),
                                .subject = claim.request().subject,
                                .verdict = evidence::Verdict::pass,
                                .checks = {{"test", evidence::Stage::test, "Test", evidence::Outcome::passed}},
                                .completed_at = base::format_time(base::now())};
  return {report, {.tests = {{3, 0, 1}}}, evidence::issue_receipt(report, {"key", signing::PrivateKey::generate()})};
}

void in_parallel(int threads, const std::function<void()>& work) {
  std::latch ready(threads);
  std::vector<std::future<void>> all;
  all.reserve(threads);
  for (int count = 0; count < threads; ++count) {
    all.push_back(std::async(std::launch::async, [&] {
      ready.arrive_and_wait();
      work();
    }));
  }
  for (auto& each : all) each.get();
}

bool eventually(const std::function<bool()>& condition) {
  for (const base::Time end = base::now() + std::chrono::minutes(1); base::now() < end;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace proofgate::store
