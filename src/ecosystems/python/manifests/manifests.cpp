#include "ecosystems/python/manifests/manifests.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

constexpr std::size_t k_max_packages = 200;
constexpr std::size_t k_max_workflows = 50;

}  // namespace

std::optional<std::string> purpose_of_requirements_file(std::string_view path) {
  static const RE2 place(R"((?i)((?:(?:tests?|requirements|reqs|ci)/)?[^/]+)\.(?:txt|in|pip))", RE2::Latin1);
  static const RE2 word(R"((?i)[-_./]?(?:require(?:ments?)?|reqs)[-_./]?)", RE2::Latin1);
  std::string purpose;
  if (!RE2::FullMatch(path, place, &purpose) || RE2::GlobalReplace(&purpose, word, "") == 0) return std::nullopt;
  return normalized_name(source::file_name_of(purpose));
}

Manifests::Manifests(const source::Tree& tree) : files_(tree.top()), folders_{tree.folder()} {
  std::vector<std::string> paths{python_version_file()};
  for (const auto& [path, entry] : tree.entries()) {
    const auto purpose = purpose_of_requirements_file(path);
    const bool is_compiled = path.ends_with(".in") && tree.contains(path.substr(0, path.size() - 2) + "txt");
    if (purpose && !is_compiled)
      paths.push_back(requirements_files_.emplace(*purpose, source::path_below(folder(), path))->second);
  }
  for (const std::string& path : tree.top().paths_in(".github/workflows")) {
    if (workflows_.size() < k_max_workflows && tree.top().entries().at(path).size < base::k_mib / 4)
      paths.push_back(workflows_.emplace_back(path));
  }
  for (const char* name : {"pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "hatch.toml", "pytest.ini", "Pipfile",
                           "uv.lock", "poetry.lock"})
    paths.push_back(source::path_below(folder(), name));
  files_.load(std::move(paths));
  std::ranges::move(workspace_members(package(folder()).pyproject, folder(), tree.top()), std::back_inserter(folders_));
  lock_ = read_lock(folder(), files_);
}

Package& Manifests::package(const std::string& folder) {
  if (const auto known = packages_.find(folder); known != packages_.end()) return known->second;
  if (packages_.size() == k_max_packages) {
    throw evidence::Inconclusive(evidence::Reason::repository_limit_exceeded,
                                 "The project has more than {} Python packages of its own, which is the limit.",
                                 k_max_packages);
  }
  return packages_.emplace(folder, read_package(folder, files_)).first->second;
}

std::string Manifests::python_version_file() const {
  for (std::string place = folder();; place = source::folder_of(place)) {
    if (std::string path = source::path_below(place, ".python-version"); files_.tree().contains(path)) return path;
    if (place.empty()) return "";
  }
}

}  // namespace proofgate::ecosystems::python
