#pragma once

#include "ecosystems/javascript/tests/packages.hpp"

namespace proofgate::ecosystems::javascript {

// Which files of a commit do the testing. No file is in two lists, and code under test is in none: putting another
// commit's in its place would hide the very bug that is looked for.
struct TestLayout {
  OwnPackages packages;
  // With their helpers, fixtures and snapshots.
  Paths tests;
  // What the test scripts run.
  Paths script_files;
  // With the set-up files that it or a script loads.
  Paths configuration;
  // What tests load, and what the packages offer.
  Paths code_under_test;
  // Of script files, those that seem to write to the tests.
  Paths test_writers;
  // Code under test that writes to a test runner or an assertion library, and in how many places.
  std::map<std::string, std::int64_t> tampering_code;
};

TestLayout find_test_layout(const source::Tree& tree, const Commands& commands);

}  // namespace proofgate::ecosystems::javascript
