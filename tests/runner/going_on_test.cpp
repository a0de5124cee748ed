#include "runner/going_on.hpp"

#include <gmock/gmock.h>

#include "base/process.hpp"

namespace proofgate::runner {
namespace {

std::string outcome_going_on(const std::string& script) {
  const auto result = base::run_process({going_on_after_failures({{"/bin/sh", "-c", "--", script}}).arguments},
                                        base::Deadline(std::chrono::minutes(1)));
  return fmt::format("{}{}", result.output, result.exit_code);
}

TEST(GoingOn, RunsEveryStepAndExitsAsTheFirstFailure) {
  EXPECT_EQ(outcome_going_on("echo a && sh -c 'exit 3' && false && echo b 2>&1 | cat"),
            fmt::format("a\n{0}\n{0}\nb\n3", k_going_on_line));
  EXPECT_EQ(outcome_going_on(R"(cd /usr && pwd && echo "a && b" 'c && d')"), "/usr\na && b c && d\n0");
}

TEST(GoingOn, LeavesAnyOtherScriptAsItIs) {
  for (const char* script :
       {"false && echo a || echo b", "false && echo a; echo b", "false && exit 0", "(false && echo a)",
        "false && echo a\necho b", "echo $(false && echo a)", "true &&", "false && echo a # b", "a & b && c"})
    EXPECT_EQ(going_on_after_failures({{"/bin/sh", "-c", "--", script}}).arguments.back(), script);
}

}  // namespace
}  // namespace proofgate::runner
