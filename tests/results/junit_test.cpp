#include <gmock/gmock.h>

#include "results/junit_reader.hpp"
#include "results/junit_writer.hpp"
#include "results/reports.hpp"

namespace proofgate::results {
namespace {

std::vector<TestResult> read_junit(std::string_view text) { return read_in_pieces(text, make_junit_reader); }

TEST(Junit, ReadsOutcomesFromElementsAndNeverFromTotals) {
  const auto read = read_junit(
      "\xEF\xBB\xBF"
      R"(<?xml version="1.0"?>
<testsuites name="all" tests="99" failures="0"><testsuite name="pytest" file="tests/test_a.py">
  <testcase classname="tests.test_a" name="adds[1&lt;2]" time="0.0126"><system-out>&lt;failure/></system-out></testcase>
  <testcase classname="tests.test_a" name="breaks"><failure message="1 != 2"><![CDATA[at <line> 3]]></failure></testcase>
  <testsuite name="inner">
    <testcase classname="inner" name="errs" file="b.py"><error message="boom">Error: boom</error><skipped/></testcase>
    <testcase name="xfails"><skipped type="pytest.xfail"/></testcase>
    <testcase name="todo"><skipped type="todo"/><failure message="later"/></testcase>
    <testcase name="flaky"><flakyFailure message="once"/></testcase>
    <testcase name="off" classname="off" status="disabled"/>
  </testsuite>
</testsuite></testsuites>)");
  EXPECT_THAT(outcomes_of(read),
              testing::ElementsAre("passed pytest > tests.test_a > adds[1<2]", "failed pytest > tests.test_a > breaks",
                                   "failed pytest > inner > errs", "skipped pytest > inner > xfails",
                                   "skipped pytest > inner > todo", "passed pytest > inner > flaky",
                                   "skipped pytest > inner > off"));
  EXPECT_EQ(read[0].duration_ms, 13);
  EXPECT_EQ(read[1].message, "1 != 2\nat <line> 3");
  EXPECT_EQ(read[2].message, "Error: boom");
  EXPECT_EQ(read[2].file + " " + read[3].file, "b.py tests/test_a.py");
}

TEST(Junit, RefusesWhatIsDamagedOrUnbounded) {
  std::string deep;
  for (int level = 0; level < 100; ++level) deep += "<testsuite>";
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "not XML"},     {"<testsuite>\n<testcase name='a'>", "line 2"},
      {"<html/>", "root"}, {"<!DOCTYPE a [<!ENTITY b 'c'>]><testsuite name='&b;'/>", "document type"},
      {deep, "nested"},    {"<testsuite name='" + std::string(5 << 20, 'x'), "4 MiB"},
  };
  for (const auto& [text, why] : cases) {
    const auto reader = make_junit_reader([](const TestResult&) {});
    try {
      reader->feed(text);
      reader->finish();
      ADD_FAILURE() << why;
    } catch (const UnreadableReport& damage) {
      EXPECT_THAT(damage.what(), testing::HasSubstr(why));
    }
  }
}

TEST(Junit, ReadsWhatItWrites) {
  const std::vector<TestResult> written{
      {"no file", "", Outcome::skipped},
      {"a <b> & \"c\"\t]]> é", "a&b.js", Outcome::passed, 1234},
      {"sum > breaks", "a&b.js", Outcome::failed, 0, "1 < 2\n  at </failure>"},
      {"other", "c.js", Outcome::passed},
  };
  JunitWriter writer;
  for (const TestResult& result : written) writer.add(result);
  const std::string text = writer.finish("title \uFFFF");
  EXPECT_EQ(read_junit(text), written);
  EXPECT_THAT(text, testing::HasSubstr(R"(tests="4" failures="1" errors="0" skipped="1">)"));
  EXPECT_THAT(text, testing::HasSubstr(R"(.js" tests="2" failures="1" errors="0" skipped="0">)"));
}

}  // namespace
}  // namespace proofgate::results
