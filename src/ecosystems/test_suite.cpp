#include "ecosystems/test_suite.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/test_material.hpp"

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

// How many of the lines are one statement that only asserts. None if the first starts something else.
std::size_t lines_of_assertion(std::span<const std::string_view> lines, const PatternSkill& skill) {
  static const RE2 quoted(R"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)", RE2::Latin1);
  constexpr std::size_t k_max_lines = 20;
  std::string statement;
  std::ptrdiff_t open_brackets = 0;
  for (std::size_t count = 1; count <= std::min(lines.size(), k_max_lines); ++count) {
    std::string line(lines[count - 1]);
    RE2::GlobalReplace(&line, quoted, R"("")");
    statement.append(count > 1 ? "\n" : "").append(base::trim(line));
    for (const char letter : line)
      open_brackets +=
          (std::string_view("([{").contains(letter) ? 1 : 0) - (std::string_view(")]}").contains(letter) ? 1 : 0);
    if (open_brackets <= 0) return RE2::FullMatch(statement, skill.assertion) ? count : 0;
  }
  return 0;
}

std::int64_t count_redefinitions(std::span<const std::string_view> lines, const PatternSkill& skill) {
  // By indentation, the names that the open blocks have defined.
  std::map<std::size_t, std::set<std::string>> blocks;
  std::int64_t count = 0;
  for (const std::string_view line : lines) {
    std::string indentation;
    std::string name;
    if (!RE2::PartialMatch(line, skill.definition, &indentation, &name)) continue;
    blocks.erase(blocks.upper_bound(indentation.size()), blocks.end());
    if (!blocks[indentation.size()].insert(name).second) ++count;
  }
  return count;
}

std::string module_name_of(const std::string& path, const PatternSkill& skill) {
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(skill.module_name.NumberOfCapturingGroups()) + 1);
  if (!skill.module_name.Match(path, 0, path.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size())))
    return "";
  const auto name = std::find_if(groups.begin() + 1, groups.end(), [](const auto& group) { return !group.empty(); });
  return name == groups.end() ? "" : std::string(*name);
}

// An import is taken for every module that has one of its words as its name. Too many make a file code, no more.
Uses read_code_uses(const source::Tree& tree, const PatternSkill& skill) {
  static const RE2 next_word(R"(([\w-]+))", RE2::Latin1);
  std::map<std::string, Paths> modules;
  Paths code;
  for (const auto& [path, entry] : tree.entries()) {
    if (!RE2::PartialMatch(path, skill.module_name)) continue;
    code.insert(path);
    modules[module_name_of(path, skill)].insert(path);
  }
  const std::string inline_mark = base::string_member(skill.json, "inlineTests").value_or("");
  const RE2 inline_tests(inline_mark, RE2::Latin1);
  Uses uses;
  read_each(tree, code, [&](const std::string& path, const std::string& text) {
    CodeUse& use = uses.code[path];
    if (RE2::PartialMatch(text, skill.raises)) use.checking = Checking::raises;
    if (RE2::PartialMatch(text, skill.asserts)) use.checking = Checking::asserts;
    re2::StringPiece statement;
    if (!inline_mark.empty() && inline_tests.Match(text, 0, text.size(), RE2::UNANCHORED, &statement, 1))
      uses.inline_tests[path] = static_cast<std::size_t>(statement.data() - text.data());
    for (std::size_t at = 0; skill.import_text.Match(text, at, text.size(), RE2::UNANCHORED, &statement, 1);) {
      at = static_cast<std::size_t>(statement.data() - text.data()) + std::max<std::size_t>(statement.size(), 1);
      for (std::string word; RE2::FindAndConsume(&statement, next_word, &word);) {
        if (const auto named = modules.find(word); named != modules.end())
          use.imports.insert(named->second.begin(), named->second.end());
      }
    }
    use.imports.erase(path);
  });
  return uses;
}

Paths material_beside(const evidence::TestSuite& suite, const source::Tree& tree, const PatternSkill& skill) {
  Uses uses = read_code_uses(tree, skill);
  for (const std::string& path : whole_files_of(suite, tree))
    (suite.tests.contains(path) ? uses.tests : uses.tooling).insert(path);
  return material_by_use(tree, std::move(uses));
}

}  // namespace

evidence::TestOutline outline_of(std::string_view code, const PatternSkill& skill) {
  evidence::TestOutline outline;
  std::string part;
  // Each with its place in the part.
  std::vector<std::string> assertions;
  const auto end_part = [&] {
    if (part.empty()) return;
    const std::string hash = base::sha256_hex(std::exchange(part, {})).substr(0, 12);
    outline.parts.push_back(hash);
    for (const std::string& assertion : std::exchange(assertions, {}))
      outline.parts.push_back(base::sha256_hex(hash + assertion).substr(0, 12));
  };
  std::vector<std::string_view> lines = base::split(base::without_bom(code), '\n');
  std::erase_if(lines, [](std::string_view line) { return base::trim(line).empty(); });
  bool follows_lead = false;
  std::size_t assertion_end = 0;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    std::string_view line = lines[at];
    if (line.ends_with('\r')) line.remove_suffix(1);
    const auto count = [&](const RE2& pattern) { return RE2::PartialMatch(line, pattern) ? 1 : 0; };
    const bool leads = RE2::PartialMatch(line, skill.part_lead);
    const bool starts = RE2::PartialMatch(line, skill.part_start);
    if ((leads || starts) && !follows_lead) end_part();
    follows_lead = leads || (follows_lead && !starts);
    if (at >= assertion_end && !leads && !starts && !part.empty()) {
      assertion_end = at + lines_of_assertion(std::span(lines).subspan(at), skill);
      if (at < assertion_end) assertions.push_back(std::to_string(part.size()));
    }
    (at < assertion_end && !assertions.empty() ? assertions.back() : part).append(line).push_back('\n');
    outline.cases += count(skill.test_case);
    outline.skips += count(skill.skip);
    outline.focuses += count(skill.focus);
    outline.tamperings += count(skill.tampering);
  }
  end_part();
  outline.tamperings += count_redefinitions(lines, skill);
  return outline;
}

evidence::TestSuite find_test_suite(const source::Tree& tree, const Commands& commands, const PatternSkill& skill) {
  const auto named = shell_files_named_in(commands.test.value_or(""));
  evidence::TestSuite suite;
  for (const auto& [path, entry] : tree.entries()) {
    if (RE2::PartialMatch(path, skill.test_configuration)) {
      suite.configuration[path] = entry.object;
    } else if (named.contains(path) || RE2::PartialMatch(path, skill.build_file)) {
      suite.scripts[path] = entry.object;
    } else if (RE2::PartialMatch(path, skill.test)) {
      suite.tests[path].hash = entry.object;
    }
  }
  for (const std::string& path : material_beside(suite, tree, skill))
    suite.tests[path].hash = tree.entries().at(path).object;
  Paths code;
  for (const auto& [path, file] : suite.tests) {
    if (RE2::PartialMatch(path, skill.test_code)) code.insert(path);
  }
  read_each(tree, code, [&](const std::string& path, const std::string& text) {
    suite.tests[path].outline = outline_of(text, skill);
  });
  return suite;
}

TestGraft graft_whole_files(const evidence::TestSuite& own, const evidence::TestSuite& others, const source::Tree& tree,
                            const source::Tree& other) {
  TestGraft graft{.taken = whole_files_of(others, other), .removed = whole_files_of(own, tree)};
  std::erase_if(graft.removed, [&](const std::string& path) { return other.contains(path); });
  return graft;
}

}  // namespace proofgate::ecosystems
