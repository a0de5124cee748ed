#include "ecosystems/javascript/packed_files.hpp"

#include <deque>

#include "base/glob.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "ecosystems/tree_paths.hpp"

namespace proofgate::ecosystems::javascript {

std::vector<std::string> never_packed() {
  return {"node_modules", ".npmrc", "*.orig", ".DS_Store", "npm-debug.log", "/package-lock.json"};
}

std::vector<std::string> packed_untracked_files(const source::WorkingTree& tree, const fs::path& folder) {
  const Json manifest = base::parse_json(base::read_file(folder / "package.json"), base::RepeatedNames::last_wins);
  std::vector<std::string> entries = base::strings_in(base::member(manifest, "files"));
  std::set<std::string> packed;
  if (!manifest.contains("files")) {
    const char* ignore_file = exists(folder / ".npmignore") ? ".npmignore" : ".gitignore";
    for (std::string& file : tree.untracked_files(folder, never_packed(), ignore_file)) packed.insert(std::move(file));
  }
  // npm packs these whatever else the manifest says.
  for (const char* name : {"main", "browser", "bin"}) {
    if (const auto path = base::string_member(manifest, name)) entries.push_back("./" + *path);
  }
  for (const auto& [name, path] : base::members(base::member(manifest, "bin"))) {
    if (path.is_string()) entries.push_back("./" + path.get<std::string>());
  }
  std::deque<base::Glob> globs;
  for (const std::string_view entry : entries)
    globs.emplace_back(entry_glob(entry.substr(entry.starts_with('!') ? 1 : 0)));
  for (const std::string& file : tree.untracked_files(folder, never_packed())) {
    bool is_taken = false;
    for (std::size_t index = 0; index < globs.size(); ++index) {
      const bool excludes = entries[index].starts_with('!');
      if (globs[index].matches(file) || (!globs[index].is_valid() && !excludes)) is_taken = !excludes;
    }
    if (is_taken) packed.insert(file);
  }
  for (const char* name : {"bundleDependencies", "bundledDependencies"}) {
    if (!base::member(manifest, name).empty() && manifest[name] != false) packed.insert("node_modules");
  }
  return {packed.begin(), packed.end()};
}

}  // namespace proofgate::ecosystems::javascript
