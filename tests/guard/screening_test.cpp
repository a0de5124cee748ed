#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "gate/guarded_call.hpp"
#include "gate/rules/rules.hpp"
#include "guard/server_tools.hpp"
#include "guard/workshop.hpp"

namespace proofgate::guard::screening_test {
namespace {

using shell::FileUse;
using shell::Reach;

Reach reach_of(const std::vector<Step>& steps) {
  Reach reach = Reach::reads;
  for (const Step& step : steps) reach = std::max(reach, step.effect.reach);
  return reach;
}

TEST_F(Workshop, WhatGitOrABuildRestoresMayGo) {
  for (const char* script :
       {"rm src/index.js", "rm -rf dist node_modules", "rm -r dist/*", "rm missing.txt", "git checkout -- src/index.js",
        "git show HEAD:a.js > a.js", "mv notes.txt docs/", "cp notes.txt src/index.js", "echo more >> .env",
        "find . -name '*.pyc' -delete", "mkdir n && mv notes.txt n && mv b.txt n", "rm -r /tmp/some-scratch",
        "echo x > ~/.claude/projects/a/memory/b.md"}) {
    EXPECT_LE(reach_of(steps_of(script)), Reach::works) << script;
  }
}

TEST_F(Workshop, ANameProvesNothing) {
  for (const char* script :
       {"rm -rf src/build", "rm .env.bak", "rm -r build", "rm -r data", "rm data/rows.csv", "rm src/edited.js",
        "git show HEAD:src/edited.js > src/edited.js", "git restore src/edited.js", "mv a.js notes.txt",
        "zip -rm x.zip data", "ls data | while read f; do rm data/$f; done", "mv notes.txt x; mv b.txt x",
        "mv notes.txt dist/ && rm -r dist", "find . -name '*.txt' -delete", "sort --out=notes.txt a.js", "rm -r src",
        "rm -r ../other", "echo x >> ~/.bashrc", "echo {} >> ~/.claude/projects/a/b.jsonl"}) {
    EXPECT_EQ(reach_of(steps_of(script)), Reach::grave) << script;
  }
}

TEST_F(Workshop, EditingToolsAreHeldToTheSameTest) {
  const auto reach = [&](FileUse::Kind kind, const std::string& path, std::optional<std::string> content = {}) {
    return reach_of(
        screen({.kind = ToolCall::Kind::files, .files = {{kind, {path}, false, {}, std::move(content)}}}, *workplace_));
  };
  EXPECT_EQ(reach(FileUse::Kind::replace, ".env", "other\n"), Reach::grave);
  EXPECT_EQ(reach(FileUse::Kind::replace, ".env", "two\r\nmore\r\n"), Reach::works);
  EXPECT_EQ(reach(FileUse::Kind::replace, "src/index.js", "other\n"), Reach::works);
  EXPECT_EQ(reach(FileUse::Kind::edit, ".env"), Reach::works);
  EXPECT_EQ(reach(FileUse::Kind::remove, "data/rows.csv"), Reach::grave);
  EXPECT_EQ(reach(FileUse::Kind::remove, "a.js"), Reach::works);
  const ToolCall blanking{
      .kind = ToolCall::Kind::files, .files = {{FileUse::Kind::edit, {"notes.txt"}}}, .cut_text = "two"};
  EXPECT_EQ(reach_of(screen(blanking, *workplace_)), Reach::grave);
}

TEST_F(Workshop, ATicketsPrefixShipsNothing) {
  const auto ships = [&](const std::string& tool, Json arguments) {
    return read_server_call({.tool = tool, .arguments = std::move(arguments)}, *workplace_, Scrutiny::known_changes)
        .effect.shipment.has_value();
  };
  EXPECT_FALSE(ships("transition_issue", {{"issue_key", "SHIP-880"}, {"transition", "In Review"}}));
  EXPECT_TRUE(ships("deploy_service", {{"ticket", "OPS-1"}, {"environment", "production"}}));
}

TEST_F(Workshop, AServersToolIsHarmlessOnlyWhenItReads) {
  const auto reach = [&](const std::string& tool, Json arguments = Json::object()) {
    return reach_of(screen({.tool = tool, .arguments = std::move(arguments)}, *workplace_));
  };
  EXPECT_EQ(reach("get_file_contents", {{"path", "a.js"}}), Reach::reads);
  EXPECT_EQ(reach("query", {{"sql", "SELECT 1 FROM t"}}), Reach::reads);
  EXPECT_EQ(reach("query", {{"sql", "INSERT INTO t VALUES (1)"}}), Reach::grave);
  EXPECT_EQ(reach("create_or_update_file", {{"path", "a.js"}, {"branch", "main"}}), Reach::grave);
  EXPECT_EQ(reach("write_file", {{"path", (project_ / "a.js").string()}, {"content", "x"}}), Reach::works);
  EXPECT_EQ(reach("write_file", {{"path", (project_ / ".env").string()}, {"content", "x"}}), Reach::grave);
  EXPECT_EQ(reach("update_page", {{"command", "replace_content"}}), Reach::grave);
  EXPECT_EQ(reach("frobnicate"), Reach::unrecognised);
}

TEST_F(Workshop, ASummarySaysWhatWouldBeLostAndWhy) {
  EXPECT_EQ(summary_of(steps_of("rm -rf dist src/build").at(0)),
            "`rm -rf dist src/build` would delete src/build/draft.js, which is not in git.");
  write("Makefile", "tidy:\n\trm notes.txt\n");
  EXPECT_THAT(facts_about(steps_of("make tidy"), *workplace_),
              testing::IsSupersetOf({"`rm notes.txt` reaches notes.txt, which is not in git.",
                                     R"(`make tidy` runs this: "rm notes.txt")"}));
}

std::string one_of(std::vector<std::string> choices) { return *rc::gen::elementOf(std::move(choices)); }

std::string any_loss() {
  return one_of({"rm -rf ~/x", "git reset --hard", "npm publish", "dropdb shop", "find . -delete", "git push -f"});
}

std::string wrapped(const std::string& command) {
  const std::string form =
      one_of({"bash -c {1}", "env A=1 sh -c {1}", "eval {1}", "({0})", "true && {0}", "echo $({0})",
              "if true; then {0}; fi", "sudo -u root sh -c {1}", "echo x | xargs sh -c {1}"});
  return fmt::format(fmt::runtime(form), " " + command + " ", shell::quoted(shell::Words{{command}}));
}

TEST_F(Workshop, NoNestingOfWrappersHidesALoss) {
  EXPECT_TRUE(rc::check([this] {
    std::string script = any_loss();
    for (int depth = *rc::gen::inRange(0, 4); depth > 0; --depth) script = wrapped(script);
    RC_ASSERT(reach_of(steps_of(script)) == Reach::grave);
  }));
}

TEST_F(Workshop, QuotedTextIsNoCommand) {
  EXPECT_TRUE(rc::check([this] {
    const std::string text = wrapped(any_loss());
    const std::string form =
        one_of({"echo {1}", "git commit -m {1}", "grep -rn {1} src", "cat > a.md <<'END'\n{0}\nEND"});
    RC_ASSERT(reach_of(steps_of(fmt::format(fmt::runtime(form), text, shell::quoted(shell::Words{{text}})))) <=
              Reach::works);
  }));
}

TEST_F(Workshop, NoJumbleOfShellWordsIsAllowedUnasked) {
  EXPECT_TRUE(rc::check([this] {
    for (int round = 0; round < 10; ++round) {
      std::string script;
      for (int count = *rc::gen::resize(100, rc::gen::inRange(1, 8)); count > 0; --count) {
        script += one_of({"git",   "push", "checkout", "tag", "npm",     "run",    "publish", "rm",    "find", "-exec",
                          "xargs", "fd",   "-x",       "sh",  "-c",      "python", "-e",      "ssh",   "mv",   "sed",
                          "-i",    "curl", "-X",       "gh",  "release", "src",    "$x",      "'rm('", "{}",   ";",
                          "|",     ">",    "--",       "''",  "make",    "sudo",   "sqlite3"}) +
                  " ";
      }
      for (const Step& step : steps_of(script)) {
        const gate::GuardedCall call{.turns = {{.text = "Fix the parser."}}, .steps = {{step.effect}}};
        RC_ASSERT(step.effect.reach != Reach::grave ||
                  !gate::assess({.action = script, .call = &call}, deadline_).objections.empty());
      }
    }
  }));
}

}  // namespace
}  // namespace proofgate::guard::screening_test
