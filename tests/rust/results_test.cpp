#include <gmock/gmock.h>

#include "base/text.hpp"
#include "ecosystems/rust/output_reader.hpp"
#include "ecosystems/rust/test_results.hpp"

namespace proofgate::ecosystems::rust::results_test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

struct Heard {
  // Each as "FILE|NAME|OUTCOME|MESSAGE".
  std::vector<std::string> results;
  evidence::TestCounts unnamed;
  std::optional<evidence::TestSource> source;
};

Heard hear(std::string_view output) {
  const Workspace workspace{
      .manifests = {{"z", {{"package", {{"name", "a-1"}}}}}, {"y", {{"package", {{"name", "b"}}}}}},
      .members = {"y", "z"}};
  Heard heard;
  const auto sink = [&](const results::TestResult& result) {
    heard.results.push_back(fmt::format("{}|{}|{}|{}", result.file, result.name, base::name_of(result.outcome),
                                        base::trim(result.message)));
  };
  const auto reader = make_results_reader(sink, target_placer(workspace, [](const auto&) { return true; }), "top");
  for (const std::string_view line : base::split(output, '\n')) reader->read_line(evidence::Stream::output, line);
  reader->finish();
  heard.unnamed = reader->unnamed();
  heard.source = reader->source();
  return heard;
}

std::string summary(int passed, int failed = 0, int ignored = 0) {
  return fmt::format("\ntest result: ok. {} passed; {} failed; {} ignored; 0 measured; 0 filtered out\n", passed,
                     failed, ignored);
}

TEST(CargoResults, HaveTheirFileAndTheirMessageAndNotWhatATestPrinted) {
  const Heard heard = hear(R"(     Running unittests src/lib.rs (target/debug/deps/b-e373a78d1230e87b)
running 3 tests
test i ... ignored, why
test m::f ... FAILED
test s - should panic ... ok

failures:

---- m::f stdout ----
running 1 test
test made_up ... ok
thread 'm::f' (25409) panicked at src/lib.rs:19:31:
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace

failures:
    m::f
)" + summary(1, 1, 1));
  EXPECT_THAT(heard.results, UnorderedElementsAre("y/src/lib.rs|i|skipped|", "y/src/lib.rs|s|passed|",
                                                  "y/src/lib.rs|m::f|failed|running 1 test\ntest made_up ... ok\n"
                                                  "thread 'm::f' panicked at src/lib.rs:19:31:"));
  EXPECT_EQ(heard.source, evidence::TestSource::text);
  EXPECT_EQ(heard.unnamed, evidence::TestCounts{});
}

TEST(CargoResults, TellApartPackagesWhoseTestFilesHaveOneName) {
  const std::string program =
      "     Running tests/it.rs (target/debug/deps/it-e373a78d1230e87b)\nrunning 1 test\ntest t ... ok" + summary(1);
  EXPECT_THAT(hear(program + program).results, ElementsAre("z/tests/it.rs|t|passed|", "y/tests/it.rs|t|passed|"));
}

TEST(CargoResults, NameDocTestsByTheirOrderAndNotTheirLine) {
  const auto at = [](int line) {
    return hear(fmt::format("   Doc-tests p\nrunning 2 tests\ntest src/lib.rs - a (line {}) - compile ... ok\n"
                            "test src/lib.rs - (line 1) ... ok{}running 1 test\n"
                            "test src/lib.rs - a (line {}) - compile fail ... ignored{}",
                            line + 4, summary(2), line, summary(0, 0, 1)))
        .results;
  };
  EXPECT_THAT(at(7), ElementsAre("top/src/lib.rs|top/src/lib.rs (doc test 1)|passed|",
                                 "top/src/lib.rs|a (doc test 1)|skipped|", "top/src/lib.rs|a (doc test 2)|passed|"));
  EXPECT_EQ(at(7), at(20));
}

TEST(CargoResults, CountWhatTheTerseFormatDoesNotName) {
  const Heard heard =
      hear("running 3 tests\n..F\nfailures:\n---- f stdout ----\nwrong\nfailures:\n    f" + summary(2, 1));
  EXPECT_THAT(heard.results, ElementsAre("|f|failed|wrong"));
  EXPECT_EQ(heard.unnamed, (evidence::TestCounts{2, 0, 0}));
}

TEST(CargoResults, FindAnOutcomeBehindATestsOwnOutput) {
  EXPECT_THAT(hear("running 1 test\ntest t ... hello\nworld\nok" + summary(1)).results, ElementsAre("|t|passed|"));
}

TEST(CargoResults, HoldAFailureForAProgramThatEndedEarly) {
  EXPECT_THAT(hear("running 2 tests\ntest a ... ok\nrunning 1 test\ntest b ... ok" + summary(1)).results,
              UnorderedElementsAre("|a|passed|", "|b|passed|", testing::HasSubstr("ended early)|failed|1 of its 2")));
  EXPECT_EQ(hear("error: could not compile `p`").source, std::nullopt);
}

TEST(CargoOutput, NamesWhatTheMachineLacks) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const char* line : {"error: linker `clang` not found", "error: no such command: `nextest`", "test found ... ok",
                           "  The system library `alsa` required by crate `alsa-sys` was not found."})
    reader->read_line(line);
  ASSERT_EQ(observations.findings.size(), 1);
  EXPECT_THAT(observations.findings[0].subjects, ElementsAre("clang", "nextest", "alsa"));
}

}  // namespace
}  // namespace proofgate::ecosystems::rust::results_test
