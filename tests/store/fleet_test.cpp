#include "store/log_reader.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "store/stores.hpp"

namespace proofgate::store {
namespace {

using testing::HasSubstr;

class FleetTest : public testing::Test {
 protected:
  FleetTest() { fleet().allow_worker(role_); }

  Fleet& fleet() { return *store_->fleet(); }
  RunStore& runs() { return store_->runs(); }
  const TestDatabase& database() const { return database_; }
  const std::string& role() const { return role_; }
  WorkerAccess& worker() { return *worker_; }

  void lapse_all_leases() { database_.connect().execute("UPDATE runs SET lease_until = now_ms() - 1"); }
  // What was handed in.
  std::optional<std::string> settle() {
    std::optional<std::string> text;
    fleet().settle_next([&](const HandedIn& handed_in) {
      text = handed_in.text;
      return SystemError{"SETTLED", "", false};
    });
    return text;
  }

 private:
  TestDatabase database_;
  std::string role_ = database_.add_role();
  std::unique_ptr<Store> store_ = open_postgres_store(database_.settings());
  std::unique_ptr<WorkerAccess> worker_ = open_worker_access(database_.settings(role_));
};

TEST_F(FleetTest, AWorkerRoleCanCallFourFunctionsAndNothingElse) {
  auto owner = database().connect();
  auto connection = database().connect(role());
  const auto refuses = [&](const std::string& sql) {
    EXPECT_THAT([&] { connection.execute_script(sql); },
                testing::ThrowsMessage<base::Error>(testing::ContainsRegex("permission denied|must be owner")))
        << sql;
  };
  int tables = 0;
  owner.query(
      "SELECT table_name, max(column_name) FROM information_schema.columns WHERE table_schema = 'proofgate' GROUP BY 1",
      {}, [&](const Row& row) {
        ++tables;
        for (const char* form : {"SELECT FROM {0}", "INSERT INTO {0} DEFAULT VALUES", "UPDATE {0} SET {1} = NULL",
                                 "DELETE FROM {0}", "TRUNCATE {0}", "DROP TABLE {0}", "BEGIN; LOCK TABLE {0}"}) {
          refuses(fmt::format(fmt::runtime(form), row.text(0), row.text(1)));
          connection.execute_script("ROLLBACK");
        }
      });
  EXPECT_GE(tables, 12);
  for (const char* sql :
       {"CREATE TABLE proofgate.more ()", "CREATE TABLE public.more ()", "CREATE TEMPORARY TABLE runs ()",
        "CREATE SCHEMA more", "SELECT setval('runs_number_seq', 1)", "SET ROLE postgres",
        "ALTER FUNCTION worker_claim RESET search_path", "SELECT lease_next('here', '', 1000)"}) {
    refuses(sql);
  }
  EXPECT_THAT(connection.collect("SELECT proname FROM pg_proc WHERE pronamespace = 'proofgate'::regnamespace "
                                 "AND has_function_privilege(oid, 'EXECUTE')",
                                 {}, first_text),
              testing::UnorderedElementsAre("worker_claim", "worker_renew", "worker_log", "worker_report"));
  EXPECT_EQ(worker().rights(), Rights::worker);
}

TEST_F(FleetTest, OnlyAPlainRoleBecomesAWorkerAndNoOtherCanClaim) {
  for (const char* options :
       {"SUPERUSER", "IN ROLE pg_read_all_data", "NOINHERIT IN ROLE pg_write_all_data", "CREATEROLE"}) {
    EXPECT_THROW(fleet().allow_worker(database().add_role(options)), base::UsageError) << options;
  }
  EXPECT_THROW(fleet().allow_worker("x; DROP TABLE runs"), base::UsageError);
  const auto stranger = open_worker_access(database().settings(database().add_role()));
  EXPECT_EQ(stranger->rights(), Rights::none);
  const std::string id = enqueue(runs());
  EXPECT_THROW(stranger->claim(), base::Error);
  EXPECT_EQ(runs().view(id).value().status, RunStatus::queued);
}

TEST_F(FleetTest, AWorkerCannotSpeakForARunThatItDoesNotHold) {
  const std::string id = enqueue(runs());
  const auto held = worker().claim();
  enqueue(runs());
  auto other = database().connect(role());
  const std::string secret = other.find("SELECT secret FROM worker_claim('other', 60000)", {}, first_text).value();
  for (const Parameter& given : {Parameter(secret), Parameter(nullptr)}) {
    EXPECT_EQ(other.query_integer(R"(SELECT num_nonnulls(worker_renew(?1, ?2, 0, 'TEST'), worker_report(?1, ?2, 'mine'),
      worker_log(?1, ?2, '[{"sequence": 0, "stream": "stdout", "written": 0, "content": "mine"}]')))",
                                  {id, given}),
              0);
  }
  EXPECT_THAT(LogReader(runs(), id).next_page(), testing::IsEmpty());
  held->hand_in("true report");
  EXPECT_EQ(settle(), "true report");
}

TEST_F(FleetTest, AClaimDoesNotReadTheWholeQueue) {
  for (int count = 0; count < 100; ++count) enqueue(runs());
  auto connection = database().connect(role());
  connection.execute_script("BEGIN; SELECT worker_claim('', 1000)");
  EXPECT_EQ(connection.query_integer("SELECT pg_stat_get_xact_tuples_returned('runs_by_turn'::regclass)"), 1);
}

TEST_F(FleetTest, RunsThatNeedThisMachineNeverReachAWorker) {
  RunRequest folder = request_of();
  folder.source = "/home/ada/widget";
  runs().submit({folder}, {}, Pool::shared);
  runs().submit({request_of()}, {}, Pool::this_machine);
  EXPECT_EQ(worker().claim(), nullptr);
  EXPECT_EQ(open_postgres_store({database().url(), "there"})->runs().claim(Pool::this_machine), nullptr);
  EXPECT_EQ(runs().claim(Pool::this_machine)->request().source, folder.source);
}

TEST_F(FleetTest, ALapsedLeaseStopsItsRunAndItsReportIsRefused) {
  enqueue(runs());
  const auto late = worker().claim();
  lapse_all_leases();
  runs().recover_abandoned();
  const auto successor = worker().claim();
  EXPECT_TRUE(eventually([&] { return late->should_stop(); }));
  EXPECT_THROW(late->hand_in("late"), LostClaim);
  EXPECT_FALSE(successor->should_stop());
  successor->hand_in("in time");
  EXPECT_EQ(settle(), "in time");
  EXPECT_EQ(settle(), std::nullopt);
}

TEST_F(FleetTest, TheDatabaseRefusesALateReportAndEndlessRenewal) {
  const std::string id = enqueue(runs());
  auto connection = database().connect(role());
  const std::string secret =
      connection.find("SELECT secret FROM worker_claim('', 9000000000000)", {}, first_text).value();
  connection.execute("SELECT worker_renew(?, ?, 9000000000000, NULL)", {id, secret});
  EXPECT_EQ(database().connect().query_integer("SELECT lease_until - started_at FROM runs"), 20 * 60'000);
  lapse_all_leases();
  EXPECT_EQ(connection.query_integer(
                "SELECT num_nonnulls(worker_renew(?1, ?2, 60000, NULL), worker_report(?1, ?2, ''))", {id, secret}),
            0);
}

TEST_F(FleetTest, AReportWaitsForAReplicaThatCanSettleIt) {
  enqueue(runs());
  worker().claim()->hand_in("report");
  lapse_all_leases();
  runs().recover_abandoned();
  EXPECT_THROW(fleet().settle_next([](const HandedIn&) -> Ending { throw base::Error("no key"); }), base::Error);
  std::atomic<int> settled = 0;
  in_parallel(4, [&] { settled += settle() == "report" ? 1 : 0; });
  EXPECT_EQ(settled, 1);
}

TEST_F(FleetTest, ListenersAndThePoolOutliveTheirConnections) {
  std::atomic<int> news = 0;
  const auto subscription = worker().subscribe([&] { ++news; });
  EXPECT_TRUE(eventually([&] { return news == 1; }));
  database().connect().execute(
      "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> "
      "pg_backend_pid()");
  EXPECT_TRUE(eventually([&] { return news == 2; }));
  enqueue(runs());
  EXPECT_TRUE(eventually([&] { return news == 3; }));
}

TEST_F(FleetTest, ANulDoesNotCutAnIdShort) { EXPECT_THROW(runs().view(enqueue(runs()) + '\0'), base::UsageError); }

TEST_F(FleetTest, AnImportCopiesAllOrNothing) {
  const test::TemporaryFolder folder;
  const auto old = open_sqlite_store(folder / "old.db");
  const auto claim = old->runs().start(request_of());
  EXPECT_THAT([&] { fleet().import_sqlite(folder / "old.db"); },
              testing::ThrowsMessage<base::UsageError>(HasSubstr("in progress")));
  const SignedReport ending = passing_report(*claim);
  old->runs().end(*claim, ending);
  RunRequest local = request_of();
  local.source = "/home/ada/widget";
  old->runs().submit({local}, {}, Pool::shared);
  const std::string waiting = enqueue(old->runs());
  old->spending().add_within("EUR", 7, {}, 10);

  database().connect().execute_script("ALTER TABLE spending ADD CONSTRAINT obstacle CHECK (false)");
  EXPECT_THROW(fleet().import_sqlite(folder / "old.db"), base::Error);
  EXPECT_THAT(runs().summarize({}), testing::IsEmpty());
  database().connect().execute_script("ALTER TABLE spending DROP CONSTRAINT obstacle");

  fleet().import_sqlite(folder / "old.db");
  EXPECT_EQ(runs().find_receipt(claim->run_id()).value().text, ending.receipt.text);
  EXPECT_EQ(open_postgres_store(database().settings())->spending().total_since("EUR", {}), 7);
  EXPECT_EQ(worker().claim()->run_id(), waiting);
  EXPECT_EQ(worker().claim(), nullptr);
  const std::string newest = enqueue(runs());
  EXPECT_EQ(runs().summarize({}).front().id, newest);
  EXPECT_THROW(fleet().import_sqlite(folder / "old.db"), base::UsageError);
}

TEST(PostgresAddress, NeverShowsAPassword) {
  EXPECT_EQ(PostgresAddress(" postgresql://ada:hunter2@db.invalid:5433/gate\r\n").description(),
            "postgresql://ada@db.invalid:5433/gate");
  for (const char* url :
       {"mysql://ada:hunter2@db.invalid/gate", "postgresql://ada:x@hunter2@db.invalid/gate",
        "postgresql://ada:x/hunter2@db.invalid/gate", "postgresql://ada:hunter2%zz@db.invalid/gate"}) {
    EXPECT_THAT([&] { PostgresAddress{url}; },
                testing::ThrowsMessage<base::UsageError>(testing::Not(HasSubstr("hunter2"))))
        << url;
  }
}

}  // namespace
}  // namespace proofgate::store
