#pragma once

#include "ecosystems/python/manifests/lock.hpp"

namespace proofgate::ecosystems::python {

// What a project's files say. Every path is from the commit's top, since a dependency may lie beside the project.
// Failures are evidence::Inconclusive.
class Manifests {
 public:
  // The tree starts in the project's folder.
  explicit Manifests(const source::Tree& tree);

  TextFiles& files() { return files_; }
  const std::string& folder() const { return folders_.front(); }
  // Its own, then those of its workspace's members.
  const std::vector<std::string>& folders() const { return folders_; }
  const std::optional<Lock>& lock() const { return lock_; }
  // From what each is for, such as "test", to their paths. That is empty for a plain requirements.txt.
  const std::multimap<std::string, std::string>& requirements_files() const { return requirements_files_; }
  // The scripts that the commit's own CI runs.
  const std::vector<std::string>& workflows() const { return workflows_; }

  Package& package(const std::string& folder);
  // Of a file in the project's folder.
  const std::string& text(std::string_view name) { return files_.text(source::path_below(folder(), name)); }
  // The nearest .python-version, from the project's folder up. Empty if there is none.
  std::string python_version_file() const;

 private:
  TextFiles files_;
  std::vector<std::string> folders_;
  std::multimap<std::string, std::string> requirements_files_;
  std::vector<std::string> workflows_;
  std::map<std::string, Package> packages_;
  std::optional<Lock> lock_;
};

// What a requirements file at this path in a project is for. Nothing for another file.
std::optional<std::string> purpose_of_requirements_file(std::string_view path);

}  // namespace proofgate::ecosystems::python
