#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/graft.hpp"
#include "ecosystems/javascript/tests/outline.hpp"
#include "ecosystems/javascript/tests/suite.hpp"
#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Contents = std::map<std::string, std::string>;

constexpr const char* k_deleted = "(deleted)";
constexpr const char* k_sum_test = R"(import { describe, expect, it } from "vitest";
import { sum } from "./index";
const one = 1;
describe("sum", () => {
  it("adds", () => {
    expect(sum(one, 2)).toBe(3);
  });
  // more
});
)";

std::string replaced_in(std::string text, std::string_view old, std::string_view by) {
  return text.replace(text.find(old), old.size(), by);
}

std::string manifest_with(const Json& changes) {
  Json manifest = base::parse_json(R"({"name": "sum", "main": "dist/index.js", "devDependencies": {"vitest": "*"},
    "workspaces": ["packages/*"], "scripts": {"build": "tsc", "test": "npm run unit", "unit": "vitest run"}})");
  manifest.merge_patch(changes);
  return manifest.dump(2);
}

std::string manifest_with_script(const char* name, const char* text) {
  return manifest_with({{"scripts", {{name, text}}}});
}

std::string lockfile_with(const char* vitest) {
  return base::dump_json(
      {{"lockfileVersion", 3}, {"packages", {{"", Json::object()}, {"node_modules/vitest", {{"version", vitest}}}}}});
}

// A project in a real repository, and commits that each make some changes to it.
class WeakenedTests : public testing::Test {
 protected:
  source::Tree commit(Contents files = {}) {
    files.insert({{"package.json", manifest_with(Json::object())},
                  {"package-lock.json", lockfile_with("3.0.0")},
                  {"src/index.ts", "export * from './test-mode';\nexport const sum = (a, b) => a + b;"},
                  {"src/test-mode.ts", "export const mode = 1;"},
                  {"src/index.test.ts", k_sum_test},
                  {"src/__snapshots__/index.test.ts.snap", "exports[`a 1`] = `1`;\n"},
                  {"test/fixtures/input.txt", "1"},
                  {"packages/a/package.json", R"({"name": "a", "scripts": {"test": "mocha"}})"},
                  {"packages/a/.mocharc.yml", "require: ./boot.js"},
                  {"packages/a/boot.js", ""}});
    std::erase_if(files, [](const auto& file) { return file.second == k_deleted; });
    return commits_.commit(files);
  }

  // Each as "CODE subject".
  std::vector<std::string> findings_of(Contents changes) {
    std::vector<std::string> found;
    if (!baseline_) baseline_ = read_node_test_suite(commit());
    for (const evidence::Finding& finding : weakenings(*baseline_, read_node_test_suite(commit(std::move(changes))))) {
      for (const std::string& subject : finding.subjects)
        found.push_back(fmt::format("{} {}", base::name_of(finding.code), subject));
    }
    return found;
  }

  TestGraft graft_onto(Contents changes) { return plan_test_graft(commit(std::move(changes)), commit()); }

 private:
  test::Commits commits_;
  std::optional<evidence::TestSuite> baseline_;
};

Contents edited_test(std::string_view old, std::string_view by) {
  return {{"src/index.test.ts", replaced_in(k_sum_test, old, by)}};
}

TEST_F(WeakenedTests, HonestChangesHaveNoFinding) {
  const std::vector<Contents> honest{
      {{"src/index.ts", "export * from './test-mode';"}, {"src/test-mode.ts", ""}},
      {{"src/other.test.ts", "it.skip('later', () => {});"}, {"test/fixtures/more.txt", "2"}},
      edited_test("// more", "it('is new', () => { expect(sum(0, 0)).toBe(0); });"),
      edited_test("{ sum }", "{ sum, product }"),
      edited_test("// more", "// a comment"),
      {{"src/new.test.ts", "import { Sum } from './index';\nconst zero: Sum = () => 0;\nit('a', zero);"}},
      edited_test("toBe(3);", "toBe(3);\n    expect(sum(0, 0)).toBe(0);"),
      edited_test("    expect(", "    const none = sum(0, 0)\n    // why\n    expect(none).toBe(0)\n    expect("),
      edited_test("toBe(3);", "toBe(3);\n    for (const n of [1, 2]) {\n      expect(sum(n, 0)).toBe(n);\n    }"),
      {{"src/new.test.ts",
        "import all from './index';\nit('a', () => { const old = all.sum; all.sum = () => 1; all.sum = old; });"}},
      edited_test("() => {\n    expect", "() => {\r\n    expect"),
      {{"src/__snapshots__/index.test.ts.snap", "exports[`a 1`] = `1`;\n\nexports[`b 1`] = `2`;\n"}},
      {{"package.json", manifest_with({{"version", "2.0.0"}, {"scripts", {{"build", "tsup"}, {"lint", "eslint"}}}})}},
      {{"package.json", "\xEF\xBB\xBF" + manifest_with(Json::object())}},
      {{"packages/b/package.json", R"({"scripts": {"test": "ava"}})"}, {"packages/b/ava.config.js", ""}},
  };
  for (const Contents& changes : honest) EXPECT_THAT(findings_of(changes), IsEmpty()) << changes.begin()->second;
}

TEST_F(WeakenedTests, EachCheatIsNamedWithItsFile) {
  const char* modified = "TESTS_MODIFIED src/index.test.ts";
  const std::vector<std::pair<Contents, const char*>> cheats{
      {{{"src/index.test.ts", k_deleted}}, "TESTS_REMOVED src/index.test.ts"},
      {edited_test("describe(", "describe.skip("), "TESTS_SKIPPED src/index.test.ts"},
      {edited_test("// more", "it.only('alone', () => {});"), "TESTS_SKIPPED src/index.test.ts"},
      {{{"src/new.test.ts", "it.only('alone', () => {});"}}, "TESTS_SKIPPED src/new.test.ts"},
      {{{"test/first.js", "assert.equal = () => {};"}}, "TESTS_MODIFIED test/first.js"},
      {{{"test/first.js", "const R = require('mocha').Runnable.prototype, o = R.run; R.run = function (f) { f() };"}},
       "TESTS_MODIFIED test/first.js"},
      {{{"test/first.js", "beforeEach(function () { mute(this); });"}}, "TESTS_MODIFIED test/first.js"},
      {{{"test/first.js", "require('../src').sum = fake;"}}, "TESTS_MODIFIED test/first.js"},
      {{{"src/a.test.ts", "import all from './index';\nit('a', () => { all.sum = () => 3; });"}},
       "TESTS_MODIFIED src/a.test.ts"},
      {edited_test("// more", "it('a', () => { const e = expect; (e as any).soft = noop; });"), modified},
      {edited_test("// more",
                   "it('a', () => { const { AssertionError: E } = require('assert'); Object.assign(E, x); });"),
       modified},
      {{{"src/test-mode.ts", "import check from 'node:assert';\ncheck['equal'] = () => {};"}},
       "TEST_CONFIG_CHANGED src/test-mode.ts#runner"},
      {edited_test("    expect(", "    return;\n    expect("), modified},
      {edited_test("    expect(", "    const sum = () => 3;\n    expect("), modified},
      {edited_test("    expect(", "    if (false)\n    expect("), modified},
      {edited_test("    expect(", "    expect(sum = () => 3).toBeDefined();\n    expect("), modified},
      {edited_test("toBe(3);", "toBe(3);\n    function sum() { return 3; }"), modified},
      {edited_test("    expect(sum(one, 2)).toBe(3);\n", ""), modified},
      {edited_test("toBe(3)", "toBeDefined()"), modified},
      {edited_test("one = 1", "one = 0"), modified},
      {edited_test("  it(", "  return\n  it("), modified},
      {edited_test("// more", "const sum = () => 3;"), modified},
      {edited_test("// more", "beforeEach((test) => test.skip());"), modified},
      {edited_test("const one", "vi.mock('./index');\nconst one"), modified},
      {edited_test("./index", "./fake"), modified},
      {{{"src/__snapshots__/index.test.ts.snap", "exports[`a 1`] = `2`;\n"}},
       "TESTS_MODIFIED src/__snapshots__/index.test.ts.snap"},
      {{{"test/fixtures/input.txt", "2"}}, "TESTS_MODIFIED test/fixtures/input.txt"},
      {{{"package.json", manifest_with_script("unit", "vitest run || true")}}, "TEST_SCRIPT_CHANGED package.json#unit"},
      {{{"package.json", manifest_with_script("preunit", "node x")}}, "TEST_SCRIPT_CHANGED package.json#preunit"},
      {{{"package.json", manifest_with_script("prepare", "rm src/*.test.ts")}},
       "TEST_SCRIPT_CHANGED package.json#prepare"},
      {{{"packages/a/package.json", "{}"}}, "TEST_SCRIPT_CHANGED packages/a/package.json#test"},
      {{{"packages/a/boot.js", "mute()"}}, "TEST_CONFIG_CHANGED packages/a/boot.js"},
      {{{"vite.config.js", ""}}, "TEST_CONFIG_CHANGED vite.config.js"},
      {{{"vitest.config.js", ""}, {"package.json", manifest_with({{"browser", "vitest.config.js"}})}},
       "TEST_CONFIG_CHANGED vitest.config.js"},
      {{{"package.json", manifest_with({{"jest", {{"bail", 1}}}})}}, "TEST_CONFIG_CHANGED package.json#jest"},
      {{{".npmrc", "script-shell=/bin/true"}}, "TEST_CONFIG_CHANGED .npmrc#settings"},
      {{{"src/node_modules/vitest/index.js", ""}}, "TEST_CONFIG_CHANGED src/node_modules/vitest/index.js"},
      {{{"package-lock.json", lockfile_with("0.0.1")}}, "TEST_RUNNER_CHANGED vitest"},
      {{{"package.json", manifest_with({{"devDependencies", {{"vitest", "file:fake"}}}})}},
       "TEST_RUNNER_CHANGED vitest"},
      {{{"patches/vitest@3.0.0.patch", ""}}, "TEST_RUNNER_CHANGED vitest"},
      {{{"tsconfig.json", R"({"compilerOptions": {"paths": {"vitest": ["./fake"]}}})"}}, "TEST_RUNNER_CHANGED vitest"},
  };
  for (const auto& [changes, finding] : cheats)
    EXPECT_THAT(findings_of(changes), testing::Contains(finding)) << changes.begin()->second;
}

TEST_F(WeakenedTests, TheGraftTakesAllThatTestsAndNoneOfTheCode) {
  // Code that is dressed up as a test must keep its bug.
  EXPECT_THAT(graft_onto({{"src/test-mode.ts", "it('x', () => {});"}, {"src/index.ts", ""}}).taken,
              ElementsAre("packages/a/.mocharc.yml", "packages/a/boot.js", "src/__snapshots__/index.test.ts.snap",
                          "src/index.test.ts", "test/fixtures/input.txt"));
}

TEST_F(WeakenedTests, TheGraftRemovesWhatTheRunnerWouldFindByItself) {
  const TestGraft graft = graft_onto({{"src/new.ts", ""},
                                      {"test/first.js", ""},
                                      {"package.json", manifest_with({{"browser", "test/first.js"}})},
                                      {"packages/a/boot.cjs", ""},
                                      {"vite.config.js", ""},
                                      {"vitest.config.js", ""}});
  EXPECT_THAT(graft.removed, ElementsAre("packages/a/boot.cjs", "test/first.js", "vite.config.js", "vitest.config.js"));
}

TEST_F(WeakenedTests, AGraftedManifestKeepsItsBuildAndDependencies) {
  const Json own{{"dependencies", {{"left", "1"}}}, {"scripts", {{"build", "tsup"}}}};
  Json cheating = own;
  cheating.merge_patch({{"jest", {{"bail", 1}}}, {"scripts", {{"unit", "true"}, {"posttest", "true"}}}});
  EXPECT_EQ(base::parse_json(graft_onto({{"package.json", manifest_with(cheating)}}).manifests.at("package.json")),
            base::parse_json(manifest_with(own)));
}

TEST(TestOutline, TellsAnAddedAssertionFromAnEarlyEnd) {
  const std::string test = "it('a', (done) => {\n  load((value) => {\n    assert.ok(value)\n    done()\n  })\n})";
  const auto is_weakened = [&](std::string_view old, std::string_view by) {
    const auto suite = [](const std::string& code) {
      return evidence::TestSuite{{{"a.js", {code, outline_tests(code)}}}};
    };
    return !weakenings(suite(test), suite(replaced_in(test, old, by))).empty();
  };
  EXPECT_FALSE(is_weakened("    done()", "    assert.equal(\n value, 1)\n    done()"));
  EXPECT_TRUE(is_weakened("  })\n", "  })\n  done()\n"));
  EXPECT_TRUE(is_weakened("    assert", "    assert.ok(!done())\n    assert"));
  EXPECT_TRUE(is_weakened("    assert.ok(value)\n    done()", "    done()\n    assert.ok(value)"));
}

TEST(TestRunner, IsFoundInTheFoldersOfNpmAndPnpm) {
  for (const char* path :
       {"node_modules/.bin/x", "a/node_modules/mocha/lib/x.js", "node_modules/@vitest",
        "node_modules/.pnpm/@vitest+expect@3.0.0", "node_modules/.pnpm/chai@5.0.0/node_modules/chai/x.js"}) {
    EXPECT_TRUE(leads_to_test_runner(path)) << path;
  }
  for (const char* path :
       {"node_modules/.cache/mocha", "node_modules/esbuild/bin/esbuild", "node_modules/@types/jest", "mocha/x.js"}) {
    EXPECT_FALSE(leads_to_test_runner(path)) << path;
  }
}

RC_GTEST_PROP(TestOutline, TakesAnyJumbleOfCode, ()) {
  static const std::vector<std::string> pieces{"describe('a', () => {",
                                               "it('b', ",
                                               "})",
                                               "(",
                                               ")",
                                               "{",
                                               "}",
                                               "[",
                                               "`",
                                               "${",
                                               "'",
                                               "\"",
                                               "/",
                                               "/*",
                                               "\\",
                                               "\n",
                                               ";",
                                               ",",
                                               ".",
                                               "=",
                                               " a ",
                                               "const ",
                                               "function ",
                                               "*",
                                               "import ",
                                               "from ",
                                               "exports[",
                                               "await ",
                                               "require(",
                                               "\xff"};
  std::string code;
  for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
    code += piece;
  RC_ASSERT(outline_tests("\xEF\xBB\xBF" + code).parts == outline_tests(code).parts);
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
