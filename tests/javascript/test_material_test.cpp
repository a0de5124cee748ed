#include <gmock/gmock.h>

#include "ecosystems/javascript/tests/graft.hpp"
#include "ecosystems/javascript/tests/suite.hpp"
#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class NodeMaterial : public testing::Test {
 protected:
  source::Tree commit(test::Files files) {
    files.insert({{"package.json", R"({"scripts": {"test": "node --test"}})"}, {"src/add.js", "exports.add = 1;"}});
    return commits_.commit(files);
  }

  // What another commit would get from this one, beside the test of that text.
  std::vector<std::string> material(const std::string& test, test::Files files) {
    files["src/add.test.js"] = "const { add } = require('./add');\n" + test;
    auto taken = plan_test_graft(commit({}), commit(files)).taken;
    taken.erase("src/add.test.js");
    return {taken.begin(), taken.end()};
  }

  // Each as "CODE subject", and each file that the graft takes as "taken PATH".
  std::vector<std::string> effects(test::Files files, const test::Files& changes) {
    const source::Tree before = commit(files);
    for (const auto& [path, text] : changes) files[path] = text;
    const source::Tree after = commit(files);
    std::vector<std::string> found;
    for (const evidence::Finding& finding : weakenings(read_node_test_suite(before), read_node_test_suite(after))) {
      for (const std::string& subject : finding.subjects)
        found.push_back(fmt::format("{} {}", base::name_of(finding.code), subject));
    }
    for (const std::string& path : plan_test_graft(after, before).taken) {
      if (changes.contains(path)) found.push_back("taken " + path);
    }
    return found;
  }

 private:
  test::Commits commits_;
};

TEST_F(NodeMaterial, DataThatOnlyTestsReadIsTheirs) {
  const std::vector<std::pair<const char*, const char*>> reads{
      {"require('./add.expected.json')", "src/add.expected.json"},
      {"require('./cases')", "src/cases.json"},
      {"readFileSync(join(__dirname, '..', 'golden', 'add.txt'))", "golden/add.txt"},
      {"readFileSync(`${root}/answers/${name}.txt`)", "answers/1.txt"},
      {"readdirSync(join(root, 'cases'))", "cases/deep/1.yaml"},
      {"readFileSync(name + '.out')", "src/1.out"},
      {"readFileSync('golden/page.html')", "golden/page.html"}};
  for (const auto& [test, path] : reads) EXPECT_THAT(material(test, {{path, ""}}), ElementsAre(path)) << test;
  EXPECT_THAT(material("read('golden/a.txt')", {{"golden/a.txt", ""}, {"scripts/renew.js", "write('golden/a.txt')"}}),
              ElementsAre("golden/a.txt"));
}

TEST_F(NodeMaterial, DataOfTheProductIsCode) {
  for (const char* product : {"require('../data/rates.json')", "read(join(root, 'data', name))",
                              "import(`../data/${name}.json`)", "require('../data/rates')"}) {
    EXPECT_THAT(material("require('../data/rates.json')", {{"data/rates.json", ""}, {"src/add.js", product}}),
                IsEmpty())
        << product;
  }
  for (const std::string path :
       {"README.md", "tsconfig.json", "bin/add", "src/App.vue", "db/schema.sql", "action.yml", "locales/de.json"})
    EXPECT_THAT(material("readFileSync('../" + path + "')", {{path, ""}}), IsEmpty()) << path;
  EXPECT_THAT(material("describe('config', () => {})", {{"config/default.json", ""}}), IsEmpty());
  EXPECT_THAT(material("", {{"words.json", ""}, {"words.test.js", "require('./words.json')"}}),
              ElementsAre("words.test.js"));
}

TEST_F(NodeMaterial, HelpersThatOnlyTestsImportAreTheirs) {
  const char* throwing = "exports.same = (a, b) => { if (a !== b) throw new Error(); };";
  EXPECT_THAT(material("require('./testing')", {{"src/testing.js", "require('./cases.json')"}, {"src/cases.json", ""}}),
              ElementsAre("src/cases.json", "src/testing.js"));
  EXPECT_THAT(material("import '@/mocks/clock'", {{"src/mocks/clock.ts", ""}}), ElementsAre("src/mocks/clock.ts"));
  EXPECT_THAT(material("require('./same').same(add(1, 2), 3)", {{"src/same.js", throwing}}),
              ElementsAre("src/same.js"));
  EXPECT_THAT(material("require('./same'); assert.ok(1)", {{"src/same.js", "assert.deepEqual(a, b)"}}),
              ElementsAre("src/same.js"));
}

TEST_F(NodeMaterial, CodeThatOnlyTestsImportIsStillCode) {
  EXPECT_THAT(material("assert.ok(require('./parse'))", {{"src/parse.js", "assert(text); throw new Error()"}}),
              IsEmpty());
  EXPECT_THAT(material("", {{"src/add.js", "assert.equal(typeof a, 'number')"}}), IsEmpty());
  EXPECT_THAT(material("", {{"src/mock.js", ""}, {"test/mock.js", "require('../src/mock')"}}),
              ElementsAre("test/mock.js"));
  for (const auto& [path, text] : test::Files{{"src/add.js", "require('./testing')"},
                                              {"src/App.vue", "import x from '$lib/testing'"},
                                              {"package.json", R"({"exports": {"./testing": "./dist/testing.js"}})"}})
    EXPECT_THAT(material("require('./testing')", {{"src/testing.js", ""}, {path, text}}), IsEmpty()) << path;
}

TEST_F(NodeMaterial, TheModulesOfATestScriptAreAPartOfIt) {
  const test::Files files{{"package.json", R"({"scripts": {"test": "node scripts/run.js"}})"},
                          {"scripts/run.js", "require('../lib/report'); require('./find'); require('../sum')"},
                          {"scripts/find.js", "1"},
                          {"lib/report.js", "process.exitCode = failed"},
                          {"sum.js", "1"}};
  EXPECT_THAT(effects(files, {{"lib/report.js", ""}}),
              ElementsAre("TEST_SCRIPT_CHANGED lib/report.js", "taken lib/report.js"));
  EXPECT_THAT(effects(files, {{"scripts/find.js", ""}}), Contains("taken scripts/find.js"));
  EXPECT_THAT(effects(files, {{"sum.js", ""}}), IsEmpty());
}

TEST_F(NodeMaterial, ABuildThatMakesOrEditsTheTestsIsATestScript) {
  const auto project = [](const char* test) {
    return test::Files{{"package.json", base::dump_json({{"scripts", {{"build", "node build.js"}, {"test", test}}}})},
                       {"build.js", "cpSync('src', 'dist')"},
                       {"src/add.test.js", ""}};
  };
  EXPECT_THAT(effects(project("node --test dist/"), {{"build.js", "bend()"}}),
              ElementsAre("TEST_SCRIPT_CHANGED build.js", "taken build.js"));
  EXPECT_THAT(effects(project("node --test"), {{"build.js", "writeFileSync('dist/add.test.js', '')"}}),
              testing::IsSupersetOf({"TEST_SCRIPT_CHANGED build.js", "taken build.js"}));
  EXPECT_THAT(effects(project("mocha --ignore dist src && publint dist"), {{"build.js", "rmSync('dist')"}}), IsEmpty());
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
