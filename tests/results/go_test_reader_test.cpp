#include "results/go_test_reader.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "reports.hpp"

namespace proofgate::results {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class GoTestEvents : public testing::Test {
 protected:
  void print(std::string_view line) {
    log += reader->read_line(evidence::Stream::output, line).value_or(std::string(line) + "\n");
  }
  void event(const char* action, const std::string& test = "", const std::string& output = "") {
    print(base::dump_json({{"Action", action}, {"Package", "p"}, {"Test", test}, {"Output", output}}));
  }

  std::vector<TestResult> read;
  std::string log;
  std::unique_ptr<PrintedResultsReader> reader =
      make_go_test_reader([this](TestResult result) { read.push_back(std::move(result)); },
                          [](const std::string& /*package*/, std::string_view test) {
                            return test == "TestMadeUp" ? std::nullopt : std::optional<std::string>("a_test.go");
                          });
};

TEST_F(GoTestEvents, GiveEachTestItsOwnOutput) {
  event("run", "TestA");
  event("run", "TestA/b");
  event("output", "TestA/b", "=== RUN   TestA/b\n");
  event("output", "TestA", "of a\n");
  event("output", "TestA/b", "of ");
  event("output", "TestA/b", "b\n");
  event("fail", "TestA/b");
  event("fail", "TestA");
  event("fail");
  EXPECT_THAT(read, ElementsAre(TestResult{"TestA/b", "a_test.go", Outcome::failed, std::nullopt, "of b\n"},
                                TestResult{"TestA", "a_test.go", Outcome::failed, std::nullopt, "of a\n"}));
  EXPECT_EQ(log, "of a\nof b\n");
  EXPECT_EQ(reader->source(), evidence::TestSource::report);
}

TEST_F(GoTestEvents, PassOnlyWhatIsDeclaredAndHasStarted) {
  event("pass", "TestNeverStarted");
  event("run", "TestMadeUp/a");
  event("pass", "TestMadeUp/a");
  event("skip");
  EXPECT_THAT(read, IsEmpty());
  event("fail", "TestMadeUp");
  EXPECT_THAT(outcomes_of(read), ElementsAre("failed TestMadeUp"));
}

TEST_F(GoTestEvents, FailWhatWasRunningWhenTheProgramExited) {
  for (const char* test : {"BenchmarkA", "TestExits", "TestWaits"}) event("run", test);
  event("pause", "TestWaits");
  event("pass");
  event("run", "TestCutOff");
  reader->finish();
  EXPECT_THAT(outcomes_of(read), ElementsAre("failed TestExits", "skipped TestWaits", "failed TestCutOff"));
}

TEST_F(GoTestEvents, TellWhyAPackageDidNotBuild) {
  print(R"({"ImportPath":"p [p.test]","Action":"build-output","Output":"undefined: x\n"})");
  print(R"({"Action":"fail","Package":"p","FailedBuild":"p [p.test]"})");
  EXPECT_THAT(read, ElementsAre(TestResult{"p", "a_test.go", Outcome::failed, std::nullopt, "undefined: x\n"}));
}

TEST_F(GoTestEvents, FallBackOnPlainResultLines) {
  print(R"({"Action":"of the script's own"})");
  EXPECT_EQ(reader->source(), std::nullopt);
  for (const char* line :
       {"--- FAIL: TestA (0.00s)", "    --- PASS: TestA/b (0.00s)", "FAIL\tp\t0.1s", "FAIL\tq [build failed]"})
    print(line);
  EXPECT_THAT(outcomes_of(read), ElementsAre("failed TestA", "passed TestA/b", "failed q"));
  EXPECT_EQ(reader->source(), evidence::TestSource::text);
}

}  // namespace
}  // namespace proofgate::results
