// Isolation and limits are tested through the binary, in e2e/isolation.test.mjs.
#include "sandbox/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "evidence/reason.hpp"
#include "sandbox/diagnosis.hpp"
#include "sandbox/stub_resolver.hpp"
#include "support/files.hpp"

namespace proofgate::sandbox {
namespace {

using namespace std::literals;

TEST(Sandbox, JobsShareFilesAndReportTheirOwnExitCode) {
  Sandbox sandbox({}, {});
  const base::Deadline deadline(1min);
  EXPECT_EQ(run_captured(sandbox, {{"/bin/sh", "-c", "echo kept >file; exit 5"}}, deadline).exit_code, 5);
  EXPECT_EQ(run_captured(sandbox, {{"/bin/cat", "file"}}, deadline).output, "kept");
}

TEST(Sandbox, JobsOfAStageShareTheirProcesses) {
  Sandbox sandbox({}, {});
  const auto run = [&](const char* script) {
    return run_captured(sandbox, {{"/bin/sh", "-c", script}}, base::Deadline(1min)).exit_code;
  };
  const char* finds_sleeper = "grep -qs 'slee[p]' /proc/$(cat pid)/cmdline";
  {
    const Sandbox::Stage stage(sandbox);
    EXPECT_EQ(run("sleep 300 & echo $! >pid"), 0);
    EXPECT_EQ(run(finds_sleeper), 0);
  }
  EXPECT_NE(run(finds_sleeper), 0);
}

TEST(Sandbox, ArgumentsAndVariablesStayText) {
  Sandbox sandbox({}, {});
  const std::string text = "it's \\ \"$(exit)\" `true` *\n; é";
  const base::Deadline deadline(1min);
  EXPECT_EQ(run_captured(sandbox, {{"/usr/bin/printf", "%s", text}}, deadline).output, text);
  EXPECT_EQ(run_captured(sandbox, {{"/usr/bin/printenv", "it's"}, {{"it's", text}}}, deadline).output, text);
}

TEST(Sandbox, AJobThatCannotStartHasNoExitCode) {
  Sandbox sandbox({}, {});
  EXPECT_THROW(run_captured(sandbox, {.arguments = {"/bin/true"}, .folder = "absent"}, base::Deadline(1min)),
               evidence::Inconclusive);
}

TEST(Sandbox, CoversSecretsBelowUsr) {
  const Job listing{{"/bin/ls", "/usr/include"}};
  Sandbox open({}, {});
  EXPECT_NE(run_captured(open, listing, base::Deadline(1min)).output, "");
  Sandbox covered({.secrets = {"/usr/include"}}, {});
  EXPECT_EQ(run_captured(covered, listing, base::Deadline(1min)).output, "");
}

TEST(Sandbox, ACoverTakesNoFilesAndMayHoldAnotherSecret) {
  Sandbox sandbox({.secrets = {"/usr/include/linux", "/usr/include", "/usr/include/net"}}, {});
  const Job write{{"/bin/sh", "-c", "ls /usr/include; touch /usr/include/file"}};
  EXPECT_THAT(run_captured(sandbox, write, base::Deadline(1min)).output,
              testing::MatchesRegex("touch: .*Read-only file system"));
}

TEST(Diagnosis, GivesTheAppArmorProfileOnlyWhereThatIsTheCause) {
  const test::TemporaryFolder settings;
  EXPECT_THAT(isolation_remedy(settings.path()), testing::Not(testing::HasSubstr("apparmor")));
  base::write_file(settings / "kernel/apparmor_restrict_unprivileged_userns", "1\n");
  EXPECT_THAT(isolation_remedy(settings.path()), testing::HasSubstr("apparmor_parser"));
}

constexpr std::string_view k_query_header = "\x12\x34\1\0\0\1\0\0\0\0\0\0"sv;

TEST(StubResolver, ReadsTheNameAndRefusesIt) {
  const auto lookup = read_name_lookup(std::string(k_query_header) + "\3API\4test\0\0\1\0\1"s).value();
  EXPECT_EQ(lookup.name, "api.test");
  EXPECT_EQ(lookup.refusal.substr(0, 2), "\x12\x34");
  EXPECT_EQ(lookup.refusal.at(3) & 15, 3);
}

RC_GTEST_PROP(StubResolver, NotesOnlyPlainNames, (const std::string& label, const std::string& rest)) {
  const std::string question = static_cast<char>(label.size()) + label + "\0\0\1\0\1"s + rest;
  const auto lookup = read_name_lookup(std::string(k_query_header) + question);
  if (lookup) RC_ASSERT(RE2::FullMatch(lookup->name, R"([a-z0-9._?-]*)"));
}

}  // namespace
}  // namespace proofgate::sandbox
