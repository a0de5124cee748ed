#pragma once

#include "ecosystems/python/test_command.hpp"

namespace proofgate::ecosystems::python {

// What must be installed for a project's tests.
struct Needs {
  // The commit's own packages, by folder.
  std::set<std::string> locals;
  // From the index: those that a lockfile is meant to cover, and the rest.
  Requirements declared;
  Requirements added;
  Requirements constraints;
  // Those that were chosen.
  std::set<std::string> extras;
  std::set<std::string> groups;
  std::set<std::string> files;
  // Each as "SETTING in FILE".
  std::set<std::string> dropped_settings;
};

// `recipe_test` is the command that stands in for the project's own, if any. `complete` is given each package whose
// dependencies only its build backend knows. Throws evidence::Inconclusive.
Needs find_needs(Manifests& manifests, const TestCommand& tests, const std::string& recipe_test,
                 const std::function<void(Package&)>& complete);

}  // namespace proofgate::ecosystems::python
