#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json_reader.hpp"

namespace proofgate::evidence {

// Enough of a test file's code to tell tests that were added from tests that were changed.
struct TestOutline {
  // Short hashes, in the file's order. Adding a test keeps all that were there. Empty for a file that is not code.
  std::vector<std::string> parts;
  std::int64_t cases = 0;
  std::int64_t skips = 0;
  // These two reach other tests than their own: `.only`, and code that ends the process or replaces an assertion.
  std::int64_t focuses = 0;
  std::int64_t tamperings = 0;
};

struct TestFile {
  std::string hash;
  TestOutline outline;
};

// What decides how a commit is tested. A key is a path, or PATH#NAME for a part of a file.
struct TestSuite {
  // With their helpers, fixtures and snapshots.
  std::map<std::string, TestFile> tests;
  // To hashes.
  std::map<std::string, std::string> scripts;
  std::map<std::string, std::string> configuration;
  // From the name of a package to what it resolves to.
  std::map<std::string, std::string> runners;
  // The folders of the packages below the top.
  std::set<std::string> packages;
};

Json test_suite_json(const TestSuite& suite);
TestSuite read_test_suite(const base::JsonReader& json);

}  // namespace proofgate::evidence
