#pragma once

#include "ecosystems/python/manifests/requirement.hpp"
#include "ecosystems/python/manifests/text_files.hpp"

namespace proofgate::ecosystems::python {

struct BuildSystem {
  Requirements requirements;
  std::string backend;
  std::vector<std::string> backend_path;
};

// setuptools, where the file names none.
BuildSystem read_build_system(const Json& pyproject, const Origin& origin);

// What the manifests of one folder of the commit declare.
struct Package {
  std::string folder;
  std::string name;
  Json pyproject;
  std::string requires_python;
  BuildSystem build;
  // False for an application, whose code is imported where it lies.
  bool is_installed = false;
  // Only its build backend knows the next two.
  bool has_dynamic_dependencies = false;
  Requirements dependencies;
  RequirementSets extras;
  // Standard ones, and Poetry's, PDM's and Pipenv's.
  RequirementSets groups;

  Origin origin() const { return {source::path_below(folder, "pyproject.toml"), folder}; }
  // From the Requires-Dist lines that the backend gave.
  void take_metadata(const std::vector<std::string>& requires_dist);
};

// `files` has the whole commit. Throws evidence::Inconclusive.
Package read_package(const std::string& folder, TextFiles& files);

// The folders of a uv workspace's members, the root aside.
std::vector<std::string> workspace_members(const Json& pyproject, const std::string& folder, const source::Tree& tree);

}  // namespace proofgate::ecosystems::python
