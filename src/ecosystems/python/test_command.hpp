#pragma once

#include "ecosystems/python/manifests/manifests.hpp"

namespace proofgate::ecosystems::python {

// How a project's tests are run where no recipe says.
struct TestCommand {
  // Absent when it has no tests.
  std::optional<std::string> text;
  bool needs_pytest = false;
  // The top modules that its tests import, by normalized names.
  std::set<std::string> imports;
};

TestCommand find_test_command(Manifests& manifests);

}  // namespace proofgate::ecosystems::python
