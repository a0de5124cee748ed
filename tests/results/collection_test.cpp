#include "results/collection.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "base/text.hpp"
#include "results/outcome_hash.hpp"
#include "results/report_folder.hpp"
#include "results/text_reader.hpp"
#include "support/files.hpp"

namespace proofgate::results {
namespace {

using evidence::TestSource;

evidence::Observations described(const Collection& collection) {
  evidence::Observations observations;
  collection.describe(observations);
  return observations;
}

Collection collected(const std::vector<TestResult>& all) {
  Collection collection;
  collection.note_source(TestSource::report);
  for (const TestResult& result : all) collection.add(result);
  return collection;
}

evidence::Observations read_printed(std::string_view output) {
  TextReader reader;
  for (const std::string_view line : base::split(output, '\n')) reader.read_line(line);
  Collection collection;
  reader.finish(collection);
  return described(collection);
}

TEST(Collection, GivesEachFailureANameOfItsOwn) {
  const auto seen = described(collected({{"same", "a.js", Outcome::failed},
                                         {"same", "b.js", Outcome::failed},
                                         {"twice", "a.js", Outcome::failed},
                                         {"twice", "a.js", Outcome::failed},
                                         {"fine", "a.js"}}));
  EXPECT_THAT(seen.failed_tests, testing::ElementsAre("same (a.js)", "same (b.js)", "twice", "twice (2)"));
  EXPECT_EQ(seen.tests, (evidence::TestCounts{1, 4, 0}));
}

TEST(Collection, KeepsTextPrintableAndFreeOfSecrets) {
  EXPECT_EQ(collected({{"auth: \x1b[31mtwo\nlines", "a.js", Outcome::failed, 5, "NPM_TOKEN=abc \xff"}}).listing(),
            R"({"file":"a.js","name":"auth: two lines","outcome":"failed","durationMs":5,)"
            "\"message\":\"NPM_TOKEN=[REDACTED] \uFFFD\"}\n");
}

TEST(Collection, HashesNamesFilesAndOutcomesInAnyOrder) {
  const auto hash = [](const std::vector<TestResult>& all) {
    return outcome_artifact(collected(all).listing())->sha256;
  };
  const std::string expected = base::sha256_hex(R"({"file":"a","name":"x\",\"outcome\":\"","outcome":"failed"})"
                                                "\n"
                                                R"({"file":"b","name":"y","outcome":"passed"})"
                                                "\n");
  const std::string odd = R"(x","outcome":")";
  EXPECT_EQ(hash({{"y", "b", Outcome::passed, 1}, {odd, "a", Outcome::failed, 2, "why"}}), expected);
  EXPECT_EQ(hash({{odd, "a", Outcome::failed, 7, "other"}, {"y", "b"}}), expected);
  EXPECT_NE(hash({{odd, "a"}, {"y", "b"}}), expected);
}

TEST(Collection, CountsPastItsLimitAndStillListsAFailure) {
  const std::string wide = fmt::format("{:語<1000}", "");
  Collection collection = collected(std::vector<TestResult>(4300, {wide, wide}));
  collection.add({"last", "", Outcome::failed});
  const std::string listing = collection.listing();
  EXPECT_LE(listing.size(), k_max_listing_bytes);
  EXPECT_TRUE(listing.starts_with(R"({"file":"","name":"last")"));
  EXPECT_EQ(described(collection).tests, (evidence::TestCounts{4300, 1, 0}));
}

TEST(Collection, SaysWhereItsCountsCameFrom) {
  EXPECT_EQ(described(Collection()).tests, std::nullopt);
  Collection collection = collected({});
  EXPECT_EQ(described(collection).test_source, TestSource::report);
  collection.note_source(TestSource::text);
  EXPECT_EQ(described(collection).test_source, TestSource::mixed);
}

TEST(ReportFolder, TakesEachFormatOnceAndFollowsNoLink) {
  const test::TemporaryFolder folder;
  base::write_file(folder / "outside.tap", "not ok 1 - private\n");
  base::write_file(folder / "in/a.xml", "<testsuite><testcase name='xml'/><testcase name='cut");
  base::write_file(folder / "in/b.tap", "not ok 1 - tap\n");
  base::write_file(folder / "in/c.jsonl", R"({"name":"json","outcome":"skipped"})");
  base::write_file(folder / "in/notes.txt", "not ok 1\n");
  fs::create_symlink(folder / "outside.tap", folder / "in/link.tap");
  ASSERT_EQ(mkfifo((folder / "in/pipe.tap").c_str(), 0600), 0);
  const base::Deadline deadline(std::chrono::minutes(1));
  Collection collection;
  EXPECT_THAT(take_reports(list_reports(folder / "in"), collection, deadline),
              testing::ElementsAre(testing::StartsWith("a.xml: line 1"), "link.tap: it is not a regular file",
                                   "pipe.tap: it is not a regular file"));
  EXPECT_THAT(list_reports(folder / "in"), testing::IsEmpty());
  EXPECT_EQ(described(collection).tests, (evidence::TestCounts{1, 1, 1}));
  EXPECT_THAT(described(collection).failed_tests, testing::ElementsAre("tap"));
}

TEST(TextReader, CountsEachRunnersSummary) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"ℹ tests 6\nℹ suites 1\nℹ pass 3\nℹ fail 1\nℹ cancelled 0\nℹ skipped 1\nℹ todo 1", "3 1 2"},
      {"ok 1 - a\nnot ok 2 - b\n1..2\n# tests 2\n# pass 1\n# fail 1", "1 1 0"},
      {"ok 1 a\nok 2 b\n\n1..2\n# tests 2\n# pass  2\n\n# ok", "2 0 0"},
      {"1..1\nok 1 - a.test.js {\n    1..2\n    ok 1 - a\n    ok 2 - b\n}", "2 0 0"},
      {"# { total: 9, pass: 7, fail: 1, skip: 1 }", "7 1 1"},
      {"web test: ok 1 - a\nweb test: 1..1\nweb test: # pass 1", "1 0 0"},
      {"1..3\nok 1\nnot ok 2 - b\nok 3 # SKIP later", "1 1 1"},
      {" Test Files  1 failed | 2 passed (3)\n      Tests  4 failed | 95 passed | 2 skipped (101)", "95 4 2"},
      {"      Tests  3 passed | 1 expected fail (4)", "3 0 1"},
      {"Test Suites: 2 passed, 2 total\nTests:       1 failed, 2 skipped, 1 todo, 5 passed, 9 total", "5 1 3"},
      {"  511 passing (2s)\n  3 pending\n  1 failing", "511 1 3"},
      {"  ✔ adds\n\n  1 test failed\n  4 tests passed\n  2 tests skipped", "4 1 2"},
      {". test:spec:       Tests  224 passed (224)\nweb:test: Tests:       2 passed, 2 total", "226 0 0"},
      {"  1) a numbered line\n  2 passing", "2 0 0"},
      {"ok then\nall 5 tests passed, I think\n  ✔ prints 3 passing lines", "none"},
  };
  for (const auto& [output, expected] : cases) {
    const auto counts = read_printed(output).tests;
    EXPECT_EQ(counts ? fmt::format("{} {} {}", counts->passed, counts->failed, counts->skipped) : "none", expected)
        << output;
  }
}

TEST(TextReader, NamesFailedTests) {
  const auto seen = read_printed(
      "web: not ok 2 - fixes#1\nweb: not ok 3 - later # TODO\n✖ node (1.5ms)\n✖ failing tests:\n✖ node (1.5ms)\n"
      " FAIL  a.test.ts > vitest\n  ● jest\n  ● Console\n  ✘ [fail]: ava\n    1) mocha\n  9 failing\n  1) its group");
  EXPECT_THAT(seen.failed_tests,
              testing::UnorderedElementsAre("fixes#1", "node", "a.test.ts > vitest", "jest", "ava", "mocha"));
  EXPECT_EQ(seen.tests->failed, 9);
  EXPECT_EQ(seen.test_source, TestSource::text);
}

}  // namespace
}  // namespace proofgate::results
