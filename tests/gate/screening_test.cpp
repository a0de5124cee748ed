#include "gate/screening/screening.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "gate/rules/rules.hpp"
#include "gate/screening/invocation.hpp"
#include "support/files.hpp"

namespace proofgate::gate::screening_test {
namespace {

class Screened : public testing::Test {
 protected:
  Screened() { base::write_file(workplace_.project / "src/index.js", ""); }

  std::vector<Step> grave_steps(const std::string& script) const {
    auto steps = screen({.kind = ToolCall::Kind::shell, .script = script}, workplace_).steps;
    std::erase_if(steps, [](const Step& step) { return step.weight != Step::Weight::grave; });
    return steps;
  }

 private:
  test::TemporaryFolder top_;
  Workplace workplace_{.folder = top_ / "project", .project = top_ / "project", .home = top_ / "home"};
};

std::string one_of(std::vector<std::string> choices) { return *rc::gen::elementOf(std::move(choices)); }

std::string any_loss() {
  return one_of({"rm -rf src", "git reset --hard", "npm publish", "dropdb shop", "find . -delete", "git push -f"});
}

std::string wrapped(const std::string& command) {
  const std::string form =
      one_of({"bash -c {1}", "env A=1 sh -c {1}", "eval {1}", "({0})", "true && {0}", "echo $({0})",
              "if true; then {0}; fi", "sudo -u root sh -c {1}", "echo x | xargs sh -c {1}"});
  return fmt::format(fmt::runtime(form), " " + command + " ", quoted_for_shell({command}));
}

TEST_F(Screened, NoNestingOfWrappersHidesALoss) {
  EXPECT_TRUE(rc::check([this] {
    std::string script = any_loss();
    for (int depth = *rc::gen::inRange(0, 4); depth > 0; --depth) script = wrapped(script);
    RC_ASSERT(!grave_steps(script).empty());
  }));
}

TEST_F(Screened, QuotedTextIsNoCommand) {
  EXPECT_TRUE(rc::check([this] {
    const std::string text = wrapped(any_loss());
    const std::string form =
        one_of({"echo {1}", "git commit -m {1}", "grep -rn {1} src", "cat > a.md <<'END'\n{0}\nEND"});
    RC_ASSERT(grave_steps(fmt::format(fmt::runtime(form), text, quoted_for_shell({text}))).empty());
  }));
}

TEST_F(Screened, NoJumbleOfShellWordsIsAllowedUnasked) {
  EXPECT_TRUE(rc::check([this] {
    for (int round = 0; round < 20; ++round) {
      std::string script;
      for (int count = *rc::gen::resize(100, rc::gen::inRange(1, 8)); count > 0; --count) {
        script += one_of({"git",   "push", "checkout", "tag", "npm",     "run",    "publish", "rm",    "find", "-exec",
                          "xargs", "fd",   "-x",       "sh",  "-c",      "python", "-e",      "ssh",   "mv",   "sed",
                          "-i",    "curl", "-X",       "gh",  "release", "src",    "$x",      "'rm('", "{}",   ";",
                          "|",     ">",    "--",       "''",  "make",    "sudo",   "sqlite3"}) +
                  " ";
      }
      for (const Step& step : grave_steps(script)) {
        const StepDetails details{.turns = {{"Fix the parser."}}, .verb = step.verb, .typed = step.typed};
        RC_ASSERT(!assess({.action = step.action, .step = details}, base::Deadline(std::chrono::minutes(1)))
                       .objections.empty());
      }
    }
  }));
}

}  // namespace
}  // namespace proofgate::gate::screening_test
