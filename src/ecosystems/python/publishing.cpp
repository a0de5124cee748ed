#include "ecosystems/python/publishing.hpp"

#include <deque>

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/python/manifests/text_files.hpp"
#include "ecosystems/tree_paths.hpp"

namespace proofgate::ecosystems::python {
namespace {

std::string declared_member(const fs::path& folder, const char* name) {
  const Json pyproject = toml_or_null(text_on_disk(folder / "pyproject.toml"));
  const Json setup = read_ini(text_on_disk(folder / "setup.cfg"));
  for (const Json* table :
       {&base::member(pyproject, "project"), &value_at(pyproject, "tool.poetry"), &base::member(setup, "metadata")}) {
    if (const auto value = base::string_member(*table, name); value && !value->contains(':')) return *value;
  }
  return "";
}

// What the manifests take in by name, whatever git ignores.
std::deque<base::Glob> included_patterns(const fs::path& folder, const Json& pyproject) {
  std::deque<base::Glob> globs;
  const auto add = [&](std::string_view pattern) {
    if (!pattern.empty()) globs.emplace_back(entry_glob(pattern));
  };
  for (const char* key :
       {"tool.poetry.include", "tool.hatch.build.artifacts", "tool.hatch.build.targets.wheel.artifacts",
        "tool.hatch.build.targets.sdist.artifacts", "tool.flit.sdist.include", "tool.pdm.build.includes"}) {
    for (const Json& entry : value_at(pyproject, key))
      add(entry.is_string() ? entry.get<std::string>() : base::string_member(entry, "path").value_or(""));
  }
  const std::string manifest = text_on_disk(folder / "MANIFEST.in");
  for (const std::string_view line : base::lines(manifest)) {
    auto words = base::split(line, ' ');
    std::erase(words, "");
    const bool is_recursive = words[0] == "recursive-include";
    if (!is_recursive && words[0] != "include" && words[0] != "graft" && words[0] != "global-include") continue;
    for (std::size_t at = is_recursive ? 2 : 1; at < words.size(); ++at)
      add(is_recursive ? fmt::format("{}/**/{}", words[1], words[at]) : std::string(words[at]));
  }
  return globs;
}

bool lies_in_import_package(const fs::path& folder, const std::string& file) {
  const auto names = base::split(file, '/');
  const std::size_t depth = names[0] == "src" ? 2 : 1;
  return names.size() > depth && exists(folder / (depth == 2 ? "src" : "") / names[depth - 1] / "__init__.py");
}

bool is_stale_archive(const source::WorkingTree& tree, const fs::path& file, const std::string& version) {
  const std::string name = file.filename();
  const bool is_of_version =
      version.empty() || name.contains("-" + version + "-") || name.ends_with("-" + version + ".tar.gz");
  if (!is_of_version || (!name.ends_with(".whl") && !name.ends_with(".tar.gz")) || !exists(file)) return false;
  const auto built =
      std::chrono::floor<std::chrono::milliseconds>(std::chrono::file_clock::to_sys(last_write_time(file)));
  return tree.commit_at(built) != tree.commit("HEAD");
}

}  // namespace

std::vector<std::string> never_packed() {
  return {"__pycache__", "*.pyc", "*.egg-info", ".venv", ".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache"};
}

std::optional<std::vector<std::string>> packed_untracked_files(const source::WorkingTree& tree,
                                                               const fs::path& folder) {
  if (!exists(folder / "pyproject.toml") && !exists(folder / "setup.py")) return std::nullopt;
  const Json pyproject = toml_or_null(text_on_disk(folder / "pyproject.toml"));
  const std::string backend =
      base::string_member(base::member(pyproject, "build-system"), "build-backend").value_or("setuptools");
  const bool heeds_git = backend.starts_with("hatchling") || backend.starts_with("poetry");
  const auto included = included_patterns(folder, pyproject);
  const std::string version = declared_member(folder, "version");
  std::vector<std::string> files = tree.untracked_files(folder, never_packed());
  std::erase_if(files, [&](const std::string& file) {
    if (source::folder_of(file) == "dist") return !is_stale_archive(tree, folder / file, version);
    const bool is_in_package = !heeds_git && lies_in_import_package(folder, file) &&
                               (!backend.starts_with("setuptools") || file.ends_with(".py"));
    return !is_in_package && std::ranges::none_of(included, [&](const base::Glob& glob) { return glob.matches(file); });
  });
  return files;
}

std::vector<std::string> names_of_package(const fs::path& folder) {
  const std::string name = declared_member(folder, "name");
  const std::string version = declared_member(folder, "version");
  if (name.empty()) return {};
  if (version.empty()) return {name, "dist", "dist/*"};
  return {name, "dist", "dist/*", version, "v" + version, name + "==" + version};
}

}  // namespace proofgate::ecosystems::python
