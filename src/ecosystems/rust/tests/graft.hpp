#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::rust {

struct CargoGraft {
  // From the commit's top. Its `manifests` hold the source files that tests were spliced into, too.
  TestGraft files;
  // The other's tests use crates that this commit's manifests lacked.
  bool adds_dependencies = false;
};

// Both trees start in the project's folder.
CargoGraft plan_test_graft(const source::Tree& tree, const source::Tree& other, const Commands& commands);

}  // namespace proofgate::ecosystems::rust
