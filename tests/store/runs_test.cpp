#include <set>

#include "store/log_reader.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "store/stores.hpp"

namespace proofgate::store {
namespace {

using evidence::Stream;
using testing::ElementsAre;
using testing::IsEmpty;

class RunStoreTest : public StoreTest {
 protected:
  RunStore& runs() { return store().runs(); }
  RunView seen(const std::string& id) { return runs().view(id).value(); }

  std::vector<std::string> listed(const RunFilter& filter) {
    std::vector<std::string> ids;
    for (const RunSummary& run : runs().summarize(filter)) ids.push_back(run.id);
    return ids;
  }

  std::string complete(const RunRequest& request) {
    const auto claim = runs().start(request);
    runs().end(*claim, passing_report(*claim));
    return claim->run_id();
  }

  // As by a process that then dies.
  void claim_and_vanish(const std::string& id) {
    EXPECT_EQ(open_again(std::chrono::milliseconds(50))->runs().claim(Pool::shared)->run_id(), id);
    EXPECT_TRUE(eventually([&] {
      runs().recover_abandoned();
      return seen(id).status != RunStatus::running;
    }));
  }
};

TEST_P(RunStoreTest, KeepsARunItsLogAndItsReceipt) {
  const auto claim = runs().start(request_of("ada"));
  const std::string id = claim->run_id();
  claim->set_stage(evidence::Stage::build);
  EXPECT_TRUE(eventually([&] { return seen(id).active_stage == evidence::Stage::build; }));
  const std::vector<evidence::LogRecord> records{{Stream::output, "'); -- \\ \"größer\" 😀\n", base::now()},
                                                 {Stream::errors, "second\n", base::now()}};
  claim->append_log(records);
  claim->append_log(records);
  const SignedReport ending = passing_report(*claim);
  runs().end(*claim, ending);

  const store::Run run = open_again()->runs().find(id).value();
  EXPECT_EQ(run.status, RunStatus::completed);
  EXPECT_EQ(run.request.audience.caller, "ada");
  EXPECT_EQ(run.request.subject.ref.value, request_of().subject.ref.value);
  EXPECT_EQ(run.observations.tests, ending.observations.tests);
  EXPECT_EQ(runs().find_receipt(id).value().text, ending.receipt.text);
  const auto page = LogReader(runs(), id, 2).next_page();
  ASSERT_EQ(page.size(), 2U);
  EXPECT_EQ(page[0].record.content, records[0].content);
  EXPECT_EQ(page[1].record.stream, Stream::errors);

  EXPECT_THROW(runs().end(*claim, passing_report(*claim)), LostClaim);
  EXPECT_EQ(runs().expire_logs(base::now() - std::chrono::hours(1)), 0);
  EXPECT_EQ(runs().expire_logs(base::now() + std::chrono::hours(1)), 4);
  EXPECT_EQ(runs().find_receipt(id).value().text, ending.receipt.text);
}

TEST_P(RunStoreTest, ALogIsReadWholeInBothOrdersInPagesOfBoundedSize) {
  const auto claim = runs().start(request_of());
  // Many short records make the reader ask for many at once, just when the long ones come.
  std::vector<evidence::LogRecord> records(700, {Stream::output, "short\n", base::now()});
  records.insert(records.begin() + 300, 40, {Stream::errors, std::string(20'000, 'x') + "\n", base::now()});
  claim->append_log(records);
  runs().end(*claim, passing_report(*claim));

  const auto sequences = [&](LogReader reader) {
    std::vector<std::int64_t> all;
    for (auto page = reader.next_page(); !page.empty(); page = reader.next_page()) {
      std::size_t bytes = 0;
      for (const auto& [sequence, record] : page) {
        EXPECT_LT(std::exchange(bytes, bytes + record.content.size()), LogReader::k_page_bytes);
        EXPECT_EQ(record.content, records.at(sequence).content);
        all.push_back(sequence);
      }
    }
    return all;
  };
  std::vector<std::int64_t> expected(records.size());
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(sequences({runs(), claim->run_id()}), expected);
  std::ranges::reverse(expected);
  EXPECT_EQ(sequences(LogReader::from_the_end(runs(), claim->run_id())), expected);
}

TEST_P(RunStoreTest, KeepsTestResultsInPagesOfWholeLines) {
  const auto claim = runs().start(request_of());
  SignedReport ending = passing_report(*claim);
  for (int line = 0; line < 30'000; ++line) ending.test_results += fmt::format("the result größer {}\n", line);
  runs().end(*claim, ending);
  std::string read;
  std::int64_t pages = 0;
  for (; const auto page = runs().read_test_results(claim->run_id(), pages); ++pages) {
    EXPECT_TRUE(page->ends_with('\n'));
    read += *page;
  }
  EXPECT_GT(pages, 1);
  EXPECT_TRUE(read == ending.test_results);
}

TEST_P(RunStoreTest, SummarizesARunsStagesAndItsPair) {
  using evidence::Stage;
  const auto claim = runs().start(request_of());
  const auto summary = [&] { return runs().summarize({.id = claim->run_id()}).at(0); };
  const std::string other = complete(request_of());
  claim->set_stage(Stage::build);
  EXPECT_TRUE(eventually([&] { return summary().stage_durations[Stage::build].count() > 0; }));
  const StageDurations before = summary().stage_durations;
  EXPECT_THAT(before, ElementsAre(testing::Key(Stage::repository), testing::Key(Stage::build)));
  EXPECT_TRUE(eventually([&] { return summary().stage_durations.at(Stage::build) > before.at(Stage::build); }));
  EXPECT_EQ(summary().stage_durations.at(Stage::repository), before.at(Stage::repository));

  runs().release(*claim);
  EXPECT_THAT(summary().stage_durations, IsEmpty());
  const auto again = runs().claim(Pool::shared);
  const auto local = again ? nullptr : runs().claim(Pool::this_machine);
  EXPECT_THAT(summary().stage_durations, ElementsAre(testing::Key(Stage::repository)));

  EXPECT_EQ(summary().pair_id, std::nullopt);
  const std::string pair = runs().pair(other, claim->run_id());
  EXPECT_THAT(runs().summarize({}), testing::Each(testing::Field(&RunSummary::pair_id, pair)));
}

TEST_P(RunStoreTest, SearchesWithNoWildcardsAndKeepsToPublicRuns) {
  RunRequest request = request_of("ada", 'c');
  request.subject.repository_url = "https://github.com/Other/My_Cafe";
  request.audience.is_public = true;
  const std::string cafe = complete(request);
  const std::string plain = complete(request_of("ada", 'd'));
  for (const char* search : {"other/my_cafe", "CAFE", "_", "CCC"})
    EXPECT_THAT(listed({.search = search}), ElementsAre(cafe)) << search;
  for (const char* search : {"%", "c_fe", "github"}) EXPECT_THAT(listed({.search = search}), IsEmpty()) << search;
  EXPECT_THAT(listed({.search = "ddd"}), ElementsAre(plain));
  EXPECT_THAT(listed({.only_public = true}), ElementsAre(cafe));
}

TEST_P(RunStoreTest, FiltersPagesAndFindsByAStart) {
  const std::string first = complete(request_of("ada", 'a'));
  const std::string second = complete(request_of("bob", 'c'));
  const std::string waiting = enqueue(runs(), "ada");
  EXPECT_THAT(listed({.limit = 2}), ElementsAre(waiting, second));
  EXPECT_THAT(listed({.after = second}), ElementsAre(first));
  EXPECT_THAT(listed({.after = "unknown"}), IsEmpty());
  EXPECT_THAT(listed({.commit = "ccc"}), ElementsAre(second));
  EXPECT_THAT(listed({.caller = "ada", .verdict = evidence::Verdict::pass}), ElementsAre(first));
  EXPECT_THAT(listed({.status = RunStatus::queued}), ElementsAre(waiting));
  EXPECT_THAT(listed({.repository_url = "https://github.com/acme/other"}), IsEmpty());
  EXPECT_THAT(runs().ids_starting_with(first.substr(0, 9)), ElementsAre(first));
  EXPECT_THAT(runs().ids_starting_with(seen(second).receipt.value().payload_hash.substr(0, 12)), ElementsAre(second));
  EXPECT_THAT(runs().ids_starting_with("%"), IsEmpty());
  EXPECT_EQ(runs().count_by_status().at(RunStatus::completed), 2);
}

TEST_P(RunStoreTest, OneKeyMakesOneRunAndTheQueueNeverOverflows) {
  const Submission keyed{request_of(), Repeat::once, "key", "hash"};
  std::atomic<int> created = 0;
  const auto submit = [&](const Submission& submission) {
    if (open_again()->runs().submit(submission, {0, 3}, Pool::shared).intake == Intake::created) ++created;
  };
  in_parallel(6, [&] { submit(keyed); });
  EXPECT_EQ(created, 1);
  in_parallel(6, [&] { submit({request_of()}); });
  EXPECT_EQ(created, 3);
  EXPECT_EQ(runs().submit(keyed, {0, 3}, Pool::shared).intake, Intake::replayed);
  EXPECT_EQ(runs().submit({request_of(), Repeat::once, "key", "other"}, {0, 3}, Pool::shared).intake,
            Intake::key_conflict);
}

TEST_P(RunStoreTest, NoRunIsClaimedTwice) {
  for (int count = 0; count < 40; ++count) enqueue(runs());
  std::mutex mutex;
  std::multiset<std::string> claimed;
  in_parallel(4, [&] {
    const auto own = open_again();
    while (const auto claim = own->runs().claim(Pool::shared)) {
      const std::scoped_lock lock(mutex);
      claimed.insert(claim->run_id());
    }
  });
  EXPECT_EQ(claimed.size(), 40U);
  EXPECT_EQ(std::set(claimed.begin(), claimed.end()).size(), 40U);
}

TEST_P(RunStoreTest, CallersTakeTurnsHoweverManyRunsOneHasQueued) {
  std::vector<std::string> greedy(5);
  for (std::string& id : greedy) id = enqueue(runs(), "greedy");
  EXPECT_EQ(runs().claim(Pool::shared)->run_id(), greedy[0]);
  const std::array modest{enqueue(runs(), "modest"), enqueue(runs(), "modest")};
  EXPECT_EQ(seen(modest[0]).queue_position, 2);
  std::vector<std::string> order;
  while (const auto claim = runs().claim(Pool::shared)) order.push_back(claim->run_id());
  EXPECT_THAT(order, ElementsAre(greedy[1], modest[0], greedy[2], modest[1], greedy[3], greedy[4]));
}

TEST_P(RunStoreTest, OneCallerCannotFillTheQueueAgainstOthers) {
  const auto accepted_of = [&](const char* caller) {
    int count = 0;
    while (runs().submit({request_of(caller)}, {0, 6}, Pool::shared).intake == Intake::created) ++count;
    return count;
  };
  EXPECT_EQ(accepted_of("greedy"), 6);
  EXPECT_EQ(accepted_of("second"), 3);
  EXPECT_EQ(accepted_of("third"), 2);
  EXPECT_EQ(accepted_of("greedy"), 0);
}

TEST_P(RunStoreTest, TheSecondRunOfAPairWaitsForTheFirst) {
  const RunPair pair = runs().find_pair(runs().submit({request_of(), Repeat::twice}, {}, Pool::shared).id).value();
  const auto first = runs().claim(Pool::shared);
  EXPECT_EQ(first->run_id(), pair.baseline_id);
  EXPECT_EQ(runs().claim(Pool::shared), nullptr);
  runs().end(*first, SystemError{"RUNNER_FAILURE", "why", true});
  EXPECT_EQ(seen(pair.baseline_id).system_error.value().message, "why");
  EXPECT_EQ(runs().claim(Pool::shared)->run_id(), pair.candidate_id);
}

TEST_P(RunStoreTest, AnAbandonedRunIsTriedOnceMoreAndAHeldOneIsLeftAlone) {
  const auto held = runs().start(request_of());
  const std::string id = enqueue(runs());
  claim_and_vanish(id);
  EXPECT_EQ(seen(id).status, RunStatus::queued);
  claim_and_vanish(id);
  EXPECT_EQ(seen(id).system_error.value().code, "RUNNER_FAILURE");
  open_again()->runs().recover_abandoned();
  EXPECT_EQ(seen(held->run_id()).status, RunStatus::running);
}

TEST_P(RunStoreTest, AReleasedRunKeepsItsPlaceAndLosesItsLog) {
  const std::string id = enqueue(runs());
  enqueue(runs());
  const auto claim = runs().claim(Pool::shared);
  claim->append_log(std::vector<evidence::LogRecord>{{Stream::output, "old\n", base::now()}});
  runs().release(*claim);
  EXPECT_EQ(seen(id).queue_position, 1);
  EXPECT_THAT(LogReader(runs(), id).next_page(), IsEmpty());
  EXPECT_THROW(runs().end(*claim, passing_report(*claim)), LostClaim);
}

TEST_P(RunStoreTest, CancellingEndsAWaitingRunAndTellsARunningOne) {
  const std::string waiting = enqueue(runs());
  runs().cancel(waiting);
  EXPECT_EQ(seen(waiting).system_error.value().code, "CANCELLED");
  const auto claim = runs().start(request_of());
  EXPECT_FALSE(claim->should_stop());
  open_again()->runs().cancel(claim->run_id());
  EXPECT_TRUE(eventually([&] { return claim->should_stop(); }));
}

TEST_P(RunStoreTest, AdoptsARunFromElsewhereOnce) {
  const test::TemporaryFolder folder;
  const auto elsewhere = open_sqlite_store(folder / "other.db");
  const auto claim = elsewhere->runs().start(request_of());
  const SignedReport ending = passing_report(*claim);
  elsewhere->runs().end(*claim, ending);
  const store::Run run = elsewhere->runs().find(claim->run_id()).value();
  in_parallel(2, [&] { runs().adopt(run, ending.receipt); });
  EXPECT_THAT(listed({}), ElementsAre(run.id));
  EXPECT_EQ(runs().find_receipt(run.id).value().text, ending.receipt.text);
}

ON_BOTH_STORES(RunStoreTest);

}  // namespace
}  // namespace proofgate::store
