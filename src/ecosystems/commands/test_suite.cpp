#include "ecosystems/commands/test_suite.hpp"

#include "ecosystems/commands/skill.hpp"

namespace proofgate::ecosystems::commands {
namespace {

std::set<std::string> shell_files_named_in(const std::string& command) {
  static const RE2 next_word(R"(([^\s'"=;&|()<>]+))", RE2::Latin1);
  static const RE2 shell_file(R"(.*\.(?:ba)?sh|(?:.*/)?[^./]+)", RE2::Latin1);
  std::set<std::string> paths;
  std::string word;
  for (re2::StringPiece rest(command); RE2::FindAndConsume(&rest, next_word, &word);) {
    if (RE2::FullMatch(word, shell_file)) paths.insert(fs::path(word).lexically_normal());
  }
  return paths;
}

}  // namespace

evidence::TestSuite find_test_suite(const source::Tree& tree, const Commands& commands) {
  const auto named = shell_files_named_in(commands.test.value_or(""));
  evidence::TestSuite suite;
  for (const auto& [path, entry] : tree.entries()) {
    if (RE2::PartialMatch(path, skill().test_configuration)) {
      suite.configuration[path] = entry.object;
    } else if (named.contains(path) || RE2::PartialMatch(path, skill().build_file)) {
      suite.scripts[path] = entry.object;
    } else if (RE2::PartialMatch(path, skill().test)) {
      suite.tests[path].hash = entry.object;
    }
  }
  return suite;
}

TestGraft plan_test_graft(const source::Tree& commit, const source::Tree& other, const Commands& commands) {
  const auto paths_of = [&](const source::Tree& tree) {
    const evidence::TestSuite suite = find_test_suite(tree, commands);
    std::set<std::string> paths;
    for (const auto& [path, file] : suite.tests) paths.insert(path);
    for (const auto* hashes : {&suite.scripts, &suite.configuration}) {
      for (const auto& [path, hash] : *hashes) paths.insert(path);
    }
    return paths;
  };
  TestGraft graft{.taken = paths_of(other), .removed = paths_of(commit)};
  std::erase_if(graft.removed, [&](const std::string& path) { return other.contains(path); });
  return graft;
}

}  // namespace proofgate::ecosystems::commands
