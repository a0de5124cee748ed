#include "ecosystems/javascript/tests/code_index.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/outline.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr std::uint64_t k_max_code_bytes = base::k_mib;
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
    } else {
      const std::string_view package = name.substr(0, name.find('/', name.starts_with('@') ? name.find('/') + 1 : 0));
      facts.uses_framework = facts.uses_framework || conventions().framework.is(package);
      facts.asserts = facts.asserts || conventions().assertions.is(package);
    }
  }
  return facts;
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

void read_each(const source::Tree& tree, const Paths& paths,
               const std::function<void(const std::string& path, std::string content)>& visit) {
  std::vector<std::string> batch;
  std::uint64_t bytes = 0;
  const auto read_batch = [&] {
    for (auto& [path, content] : tree.read_all(std::exchange(batch, {}))) visit(path, std::move(content));
    bytes = 0;
  };
  for (const std::string& path : paths) {
    const auto entry = tree.entries().find(path);
    // A link's size says nothing of its target's, which is read under its own name.
    if (entry == tree.entries().end() || entry->second.kind != source::EntryKind::file ||
        entry->second.size > k_max_code_bytes)
      continue;
    batch.push_back(path);
    bytes += entry->second.size + k_max_name_bytes;
    if (bytes > source::Tree::k_max_read_bytes / 2) read_batch();
  }
  read_batch();
}

std::string path_from(const std::string& folder, std::string_view name) {
  std::string path = (fs::path(folder) / fs::path(name).relative_path()).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return path == "." ? "" : path;
}

}  // namespace proofgate::ecosystems::javascript
