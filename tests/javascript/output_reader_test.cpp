#include <gmock/gmock.h>

#include "base/text.hpp"
#include "ecosystems/javascript/output_reader.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::string counted(std::string_view output) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const std::string_view line : base::split(output, '\n')) reader->read_line(line);
  const auto counts = reader->test_counts();
  return counts ? fmt::format("{} {} {}", counts->passed, counts->failed, counts->skipped) : "none";
}

TEST(OutputReader, CountsEachRunnersSummary) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"ℹ tests 6\nℹ suites 1\nℹ pass 3\nℹ fail 1\nℹ cancelled 0\nℹ skipped 1\nℹ todo 1", "3 1 2"},
      {"ok 1 - a\nnot ok 2 - b\n1..2\n# tests 2\n# pass 1\n# fail 1", "1 1 0"},
      {"ok 1 a\nok 2 b\n\n1..2\n# tests 2\n# pass  2\n\n# ok", "2 0 0"},
      {"ok 1 - file\n1..1\n# { total: 9, pass: 7, fail: 1, skip: 1 }", "7 1 1"},
      {"1..3\nok 1\nnot ok 2 - b\nok 3 # SKIP later", "1 1 1"},
      {" Test Files  1 failed | 2 passed (3)\n      Tests  4 failed | 95 passed | 2 skipped (101)", "95 4 2"},
      {"Test Suites: 2 passed, 2 total\nTests:       1 failed, 2 skipped, 1 todo, 5 passed, 9 total", "5 1 3"},
      {"  511 passing (2s)\n  3 pending\n  1 failing", "511 1 3"},
      {"  ✔ adds\n\n  1 test failed\n  4 tests passed\n  2 tests skipped", "4 1 2"},
      {". test:spec:       Tests  224 passed (224)\nweb:test: Tests:       2 passed, 2 total", "226 0 0"},
      {"ok then\nall 5 tests passed, I think\n  ✔ prints 3 passing lines", "none"},
  };
  for (const auto& [output, expected] : cases) EXPECT_EQ(counted(output), expected) << output;
}

TEST(OutputReader, NamesFailedTests) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const char* line : {"    not ok 2 - tap", "not ok 3 - later # TODO", "✖ node (1.5ms)",
                           "✖ failing tests:", " FAIL  a.test.ts > vitest", "  ● jest", "  ● Console",
                           "  ✘ [fail]: ava", "    1) mocha", "  1 failing", "  1) its group"}) {
    reader->read_line(line);
  }
  EXPECT_THAT(observations.failed_tests,
              testing::UnorderedElementsAre("tap", "node", "a.test.ts > vitest", "jest", "ava", "mocha"));
}

TEST(OutputReader, NamesMissingPrograms) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const char* line :
       {"sh: 1: tsc: not found", "./x.sh: line 3: docker: command not found", "Error: spawn java ENOENT",
        "/usr/bin/env: ‘bun’: No such file or directory", "Error: user: not found"}) {
    reader->read_line(line);
  }
  EXPECT_THAT(observations.findings.at(0).subjects, testing::ElementsAre("tsc", "docker", "java", "bun"));
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
