#pragma once

#include "ecosystems/rust/workspace.hpp"

namespace proofgate::ecosystems::rust {

// Paths start in the project's folder.
struct CargoTests {
  evidence::TestSuite suite;
  // The members' source files that are no tests as a whole.
  std::set<std::string> sources;
  // From the path of each member's manifest to its content.
  std::map<std::string, Json> manifests;
};

CargoTests read_cargo_tests(const source::Tree& tree, const Commands& commands);

// The keys of a target's table that decide whether its tests run.
constexpr std::array k_test_switches{"test", "doctest", "harness", "required-features"};

}  // namespace proofgate::ecosystems::rust
