#include "ecosystems/test_suite.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::ecosystems {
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

std::set<std::string> whole_files_of(const evidence::TestSuite& suite, const source::Tree& tree) {
  std::set<std::string> paths;
  for (const auto& [path, file] : suite.tests) paths.insert(path);
  for (const auto* hashes : {&suite.scripts, &suite.configuration}) {
    for (const auto& [path, hash] : *hashes) paths.insert(path);
  }
  std::erase_if(paths, [&](const std::string& key) { return !tree.contains(key); });
  return paths;
}

}  // namespace

evidence::TestOutline outline_of(std::string_view code, const PatternSkill& skill) {
  evidence::TestOutline outline;
  std::string part;
  const auto end_part = [&] {
    if (!part.empty()) outline.parts.push_back(base::sha256_hex(std::exchange(part, {})).substr(0, 12));
  };
  bool follows_lead = false;
  for (std::string_view line : base::split(base::without_bom(code), '\n')) {
    if (base::trim(line).empty()) continue;
    if (line.ends_with('\r')) line.remove_suffix(1);
    const auto count = [&](const RE2& pattern) { return RE2::PartialMatch(line, pattern) ? 1 : 0; };
    const bool leads = RE2::PartialMatch(line, skill.part_lead);
    const bool starts = RE2::PartialMatch(line, skill.part_start);
    if ((leads || starts) && !follows_lead) end_part();
    follows_lead = leads || (follows_lead && !starts);
    part.append(line).push_back('\n');
    outline.cases += count(skill.test_case);
    outline.skips += count(skill.skip);
    outline.focuses += count(skill.focus);
    outline.tamperings += count(skill.tampering);
  }
  end_part();
  return outline;
}

evidence::TestSuite find_test_suite(const source::Tree& tree, const Commands& commands, const PatternSkill& skill) {
  const auto named = shell_files_named_in(commands.test.value_or(""));
  evidence::TestSuite suite;
  std::vector<std::string> code;
  for (const auto& [path, entry] : tree.entries()) {
    if (RE2::PartialMatch(path, skill.test_configuration)) {
      suite.configuration[path] = entry.object;
    } else if (named.contains(path) || RE2::PartialMatch(path, skill.build_file)) {
      suite.scripts[path] = entry.object;
    } else if (RE2::PartialMatch(path, skill.test)) {
      suite.tests[path].hash = entry.object;
      if (entry.size <= base::k_mib && RE2::PartialMatch(path, skill.test_code)) code.push_back(path);
    }
  }
  for (const auto& [path, text] : tree.read_all(code)) suite.tests[path].outline = outline_of(text, skill);
  return suite;
}

TestGraft graft_whole_files(const evidence::TestSuite& own, const evidence::TestSuite& others, const source::Tree& tree,
                            const source::Tree& other) {
  TestGraft graft{.taken = whole_files_of(others, other), .removed = whole_files_of(own, tree)};
  std::erase_if(graft.removed, [&](const std::string& path) { return other.contains(path); });
  return graft;
}

}  // namespace proofgate::ecosystems
