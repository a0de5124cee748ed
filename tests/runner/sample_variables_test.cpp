#include "runner/sample_variables.hpp"

#include <gmock/gmock.h>

#include "support/commits.hpp"

namespace proofgate::runner {
namespace {

std::vector<std::string> unset_variables_in(const test::Files& files) {
  evidence::Observations observations{.failures = {{.message = "DB_URL and MODE are required"}}};
  test::Commits commits;
  note_unset_variables(commits.commit(files), {.environment = {{"MODE", "test"}}, .folder = "api"},
                       "KeyError: 'API_KEY', SUPPORT", observations);
  return observations.findings.empty() ? std::vector<std::string>{} : observations.findings.front().subjects;
}

TEST(SampleVariables, AreNotedWhenUnsetAndNamedByTheFailure) {
  test::Files files{{"api/.env.example", "\uFEFFDB_URL=x\r\n\r\n# KeyError=1\r\nexport API_KEY =\r\nMODE=\r\nPORT=1"}};
  EXPECT_THAT(unset_variables_in(files),
              testing::ElementsAre("DB_URL of api/.env.example", "API_KEY of api/.env.example"));
  files["api/.env"] = "";
  EXPECT_THAT(unset_variables_in(files), testing::IsEmpty());
}

}  // namespace
}  // namespace proofgate::runner
