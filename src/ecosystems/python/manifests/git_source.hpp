#pragma once

#include "ecosystems/python/manifests/requirement.hpp"
#include "supply/git_dependencies.hpp"

namespace proofgate::ecosystems::python {

// As pip spells it, from the table of a manifest or a lockfile.
std::string git_address(std::string_view url, const Json& table);

struct GitSource {
  // Its name is empty where the requirement has none.
  supply::GitDependency dependency;
  std::string folder;

  // Throws evidence::Inconclusive for another host.
  static GitSource read(const Requirement& requirement, const source::Tree& tree);
};

}  // namespace proofgate::ecosystems::python
