#include "ecosystems/javascript/tests/code_index.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/outline.hpp"
#include "ecosystems/javascript/tests/tampering.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr std::size_t k_max_name_bytes = 300;

bool follows_import(std::span<const JsToken> before) {
  if (!before.empty() && before.back().text == "(") before = before.first(before.size() - 1);
  return !before.empty() && base::contains(std::array{"from", "import", "require"}, before.back().text);
}

}  // namespace

CodeIndex::CodeIndex(const source::Tree& tree) : tree_(tree) {
  Paths code;
  for (const auto& [path, entry] : tree.entries()) {
    if (conventions().code.occurs_in(path) && !path.contains("node_modules/")) code.insert(path);
  }
  read_each(tree, code,
            [&](const std::string& path, const std::string& text) { facts_[path] = read_facts(path, text); });
}

CodeFacts CodeIndex::read_facts(const std::string& path, std::string_view code) const {
  const TestConventions& known = conventions();
  CodeFacts facts;
  const std::string folder = folder_of(path);
  const std::vector<JsToken> all = js_tokens(code);
  const std::span tokens(all);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].starts_line && tokens[at].depth == 0 && starts_with_test(tokens.subspan(at)))
      facts.declares_tests = true;
    if (tokens[at].kind != JsToken::Kind::string || tokens[at].text.size() > k_max_name_bytes) continue;
    const std::string_view name = tokens[at].unquoted();
    if (!follows_import(tokens.first(at))) {
      if (!name.starts_with('.') &&
          !base::contains(k_code_extensions, name.substr(std::min(name.rfind('.'), name.size()))))
        continue;
      facts.mentions.merge(resolve(folder, name));
      facts.mentions.merge(resolve("", name));
    } else if (name.starts_with('.')) {
      facts.imports.merge(resolve(folder, name));
    } else if (name.starts_with("@/") || name.starts_with("~/") || name.starts_with('#')) {
      facts.imports.merge(resolve_alias(folder, name.substr(1)));
    } else {
      const std::string_view package = package_of_import(name);
      facts.uses_framework = facts.uses_framework || known.framework.is(package);
      facts.asserts = facts.asserts || known.assertions.is(package);
    }
  }
  if (known.raises.occurs_in(code))
    facts.checking = known.compares.occurs_in(code) ? Checking::asserts : Checking::raises;
  facts.sets_exit_code = known.sets_exit_code.occurs_in(code);
  facts.writes_to_tests = known.writes_file.occurs_in(code) && known.names_test_file.occurs_in(code);
  if (facts.asserts || facts.uses_framework) facts.writes_to_runner = find_tampering(tokens).with_runner;
  return facts;
}

// An alias stands for a package's folder, or for its sources.
Paths CodeIndex::resolve_alias(std::string folder, std::string_view name) const {
  while (!folder.empty() && !tree_.contains(folder + "/package.json")) folder = folder_of(folder);
  Paths found = resolve(path_from(folder, "src"), name);
  return found.empty() ? resolve(folder, name) : found;
}

const CodeFacts& CodeIndex::of(const std::string& path) const {
  static const CodeFacts nothing;
  const auto found = facts_.find(path);
  return found == facts_.end() ? nothing : found->second;
}

Paths CodeIndex::resolve(const std::string& folder, std::string_view name) const {
  const std::string path = path_from(folder, name);
  if (tree_.contains(path)) return {path};
  const std::string stem = conventions().code.occurs_in(path) ? path.substr(0, path.rfind('.')) : path;
  Paths found;
  for (const std::string& start : {stem, path_from(path, "index")}) {
    for (const char* extension : k_code_extensions) {
      if (tree_.contains(start + extension)) found.insert(start + extension);
    }
  }
  if (tree_.contains(path + ".json")) found.insert(path + ".json");
  return found;
}

std::string path_from(const std::string& folder, std::string_view name) {
  std::string path = (fs::path(folder) / fs::path(name).relative_path()).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return path == "." ? "" : path;
}

}  // namespace proofgate::ecosystems::javascript
