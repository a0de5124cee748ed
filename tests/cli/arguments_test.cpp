#include <gmock/gmock.h>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/completion.hpp"

namespace proofgate::cli {
namespace {

std::vector<std::string> offered_after(std::vector<std::string> words) {
  std::vector<std::string> offered;
  for (const Completion& completion : completions(all_commands(), std::move(words))) offered.push_back(completion.word);
  return offered;
}

TEST(Completion, OffersCommandsFlagsAndValues) {
  EXPECT_THAT(offered_after({"keys", "ro"}), testing::ElementsAre("rotate"));
  EXPECT_THAT(offered_after({"verify", ".", "--tests"}), testing::ElementsAre("--tests-from"));
  EXPECT_THAT(offered_after({"setup", "codex", "--judge", "n"}), testing::ElementsAre("none"));
  EXPECT_THAT(offered_after({"proxy", "--", "--"}), testing::IsEmpty());
}

TEST(Arguments, TheLastValueCountsAndANumberHasItsRange) {
  const Arguments arguments({{"--good", {"99", "7"}}, {"--large", {"11"}}, {"--word", {"7s"}}});
  EXPECT_EQ(arguments.number("--good", 1, 10), 7);
  EXPECT_EQ(arguments.number("--absent", 1, 10), std::nullopt);
  for (const char* name : {"--large", "--word"}) EXPECT_THROW(arguments.number(name, 1, 10), base::UsageError);
}

TEST(ExitCodes, AnUnknownVerdictIsNoSuccess) {
  EXPECT_EQ(exit_code_for("PASS"), ExitCode::success);
  EXPECT_EQ(exit_code_for("BLOCK"), ExitCode::negative);
  for (const char* verdict : {"REVIEW", "pass", ""}) EXPECT_EQ(exit_code_for(verdict), ExitCode::undecided);
}

}  // namespace
}  // namespace proofgate::cli
