#pragma once

#include "ecosystems/python/manifests/manifests.hpp"
#include "ecosystems/python/manifests/requirements_file.hpp"

namespace proofgate::ecosystems::python {

// Dependencies that a project may or may not need for its tests.
struct DependencySet {
  // A lockfile covers the first two.
  enum class Kind { extra, group, file, hatch, tox, workflow };

  Kind kind;
  std::string name;
  // Of a requirements file.
  std::string path;
  RequirementList list;

  bool is_lockable() const { return kind <= Kind::group; }
};

// In the order of their kinds.
std::vector<DependencySet> find_dependency_sets(Manifests& manifests);

// Whether a shell script installs the set, as with `--extra NAME`, `.[NAME]`, `--group NAME` or `-r PATH`.
bool is_installed_by(std::string_view script, const DependencySet& set);

// The lines of the commit's workflows that install dependencies or run tests, of those workflows that run tests.
std::string testing_workflow_lines(Manifests& manifests);

}  // namespace proofgate::ecosystems::python
