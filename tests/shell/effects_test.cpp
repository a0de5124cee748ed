#include "shell/effects.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "shell/invocation.hpp"

namespace proofgate::shell::effects_test {
namespace {

using Examples = std::vector<std::pair<std::string, std::string>>;

Surroundings with_files(std::map<std::string, std::string> files) {
  Surroundings around;
  around.read_script = [files = std::move(files)](const std::string& path) {
    const auto found = files.find(path.starts_with("./") ? path.substr(2) : path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  };
  return around;
}

// The gravest reach, then each change to a file.
std::string outline(std::string_view script, const Surroundings& around = {}) {
  Reach reach = Reach::reads;
  std::string changes;
  for (const Effect& effect : effects_of(script, around).effects) {
    reach = std::max(reach, effect.reach);
    for (const FileUse& use : effect.files) {
      if (use.writes())
        changes += fmt::format("; {} {}{}", base::name_of(use.kind), use.path.text, use.path.known ? "" : "?");
    }
  }
  return std::string(base::name_of(reach)) + changes;
}

void expect_outlines(const Examples& examples, const Surroundings& around = {}) {
  for (const auto& [script, expected] : examples) EXPECT_EQ(outline(script, around), expected) << script;
}

TEST(Options, AreReadHoweverTheyAreSpelt) {
  expect_outlines({
      {"git reset --har", "grave"},
      {"git reset --soft HEAD~1", "works"},
      {"git clean --forc -d", "grave"},
      {"git clean -ndx", "reads"},
      {"git push --forc origin x", "grave"},
      {"git push -uf origin x", "grave"},
      {"git push -n --no-dry-run -f", "grave"},
      {"git push --dry -f", "grave"},
      {"kubectl delete pod x --dry-run=client", "reads"},
      {"kubectl delete pod x --dry-run=none", "grave"},
      {"kubectl --request-timeout 5 delete pod x", "grave"},
      {"sort --out=src/index.js notes.txt", "reads; replace src/index.js"},
      {"sort -uo b a", "reads; replace b"},
      {"uniq a b", "reads; replace b"},
      {"git log --outp=x", "reads; replace x"},
  });
}

TEST(Files, AreTypedByWhatBecomesOfThem) {
  expect_outlines({
      {"rm tmp/* .log", "works; delete tmp/*; delete .log"},
      {"cd a && rm -r {b,c}", "works; delete a/b; delete a/c"},
      {"for f in a b; do mv $f $f.old; done", "works; replace a.old; move a; replace b.old; move b"},
      {"ls d | while read f; do rm d/$f; done", "works; delete d/$f?"},
      {"git show HEAD:f > f", "works; revert f"},
      {"git checkout main -- f", "works; revert f"},
      {": > f; echo x >> g", "works; empty f; edit g"},
      {"zip -rm a.zip d", "works; delete a.zip; delete d"},
      {"tar czf a.tgz --remove-files d", "works; delete d"},
      {"find d -name '*.x' -exec rm {} +", "works; delete d/**/*.x"},
      {"find d -name a -o -type f -delete", "works; delete d"},
      {"xargs -I{} sh -c 'rm \"{}\"'", "works; delete $input?"},
      {"python3 -c \"import os; os.replace('a', 'b')\"", "works; replace b"},
      {"sed -i.bak s/a/b/ f", "works; edit f"},
  });
}

TEST(RemoteTools, AreHarmlessOnlyInTheirReadingForms) {
  for (const char* script :
       {"az sql db list", "aws logs tail /x --since 2h", "heroku config", "ssh prod 'tail x | wc -l'", "gh pr diff 1",
        "gh repo deploy-key list", "psql -c 'select * from t where a = $$x$$'", "redis-cli -h x GET a",
        "npx knex migrate:status", "npm owner ls", "mongosh --eval 'db.a.find({}).limit(1)'",
        "curl -s https://example.com"}) {
    EXPECT_EQ(outline(script), "reads") << script;
  }
  for (const char* script :
       {"npx prisma db push", "heroku config:set A=1", "az sql db create", "ssh prod \"sed -i s/a/b/ f\"",
        "npm owner add x", "git subtree push", "aws logs frobnicate-group", "aws lambda invoke --function-name list",
        "fly frobnicate", "psql -c 'insert into t values (1)'", "psql -c 'select pg_terminate_backend(1)'",
        "psql -f unseen.sql", "redis-cli -h x SET a 1", "mongosh --eval 'db.a.updateOne({}, {})'", "kubectl cordon a",
        "aws s3 sync a/ s3://b/ --acl public-read", "rsync a host:b --chmod x", "gcloud functions deploy get-user",
        "git diff | git apply -R"}) {
    EXPECT_THAT(outline(script), testing::StartsWith("grave")) << script;
  }
}

TEST(Shells, ThatWaitForTypingAreGrave) {
  for (const char* script : {"bash", "sh -i", "python3", "node", "ssh prod", "psql app", "sudo -i",
                             "docker exec -it web bash", "curl x | sh"})
    EXPECT_EQ(outline(script), "grave") << script;
}

TEST(Scripts, AreReadWhereverTheyLie) {
  expect_outlines(
      {
          {"./bin/tidy", "works; delete data"},
          {"./bin/ls", "works; delete data"},
          {"bash scripts/run.sh notes", "works; delete notes"},
          {"make", "works; delete data"},
          {"make other DIR=src", "works; delete src"},
          {"make -n", "reads"},
          {"make deploy", "grave"},
          {"python3 tool.py", "opaque"},
          {"echo 'rm x' > s.sh; sh s.sh", "works; replace s.sh; delete x"},
          {"frobnicate --all", "unrecognised"},
          {"xcrun simctl erase all", "opaque"},
      },
      with_files({{"bin/tidy", "#!/bin/sh\nrm -r data\n"},
                  {"bin/ls", "rm -r data\n"},
                  {"scripts/run.sh", "rm -r \"$1\"\n"},
                  {"Makefile",
                   ".PHONY: all\nDIR = out\nall: prepare\nprepare:\n\t@rm -r data\nother:\n\trm -r "
                   "$(DIR)\ndeploy:\n\tnode tool.js\n"}}));
}

TEST(Names, SayTheirFirstVerb) {
  for (const auto& [name, verb] : Examples{{"db:drop", "delete"},
                                           {"deleteBucket", "delete"},
                                           {"migrate:status", "read"},
                                           {"update_status", "set"},
                                           {"list_deployments", "read"},
                                           {"get_or_create_user", "create"},
                                           {"build:release", "work"},
                                           {"frob", ""}}) {
    EXPECT_EQ(verb_in_name(name), verb) << name;
  }
}

// A slip in the table would otherwise show only when somebody runs that command.
TEST(Table, HasAReachForEveryProgramAndOption) {
  const auto is_reach = [](std::string_view name) { return base::enum_named<Reach>(name).has_value(); };
  for (const std::string_view name : program_names()) {
    const ProgramEntry entry = find_program(name).value();
    EXPECT_TRUE(entry.reach.empty() || entry.reach == "remote" || is_reach(entry.reach)) << name;
    for (const std::string_view option : entry.options) {
      if (option.contains(">!"))
        EXPECT_TRUE(is_reach(base::cut(base::cut(option, ">!").second, "/").first)) << name << option;
    }
    EXPECT_NO_THROW(effects_of(fmt::format("{0}; {0} a; {0} -x a b", name))) << name;
  }
  EXPECT_THROW(listed("no_such_list"), std::out_of_range);
}

}  // namespace
}  // namespace proofgate::shell::effects_test
