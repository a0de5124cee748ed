#pragma once

#include <re2/re2.h>

#include <string>
#include <vector>

#include "base/json.hpp"

namespace proofgate::ecosystems::javascript {

class Pattern {
 public:
  explicit Pattern(const Json& alternatives);

  bool occurs_in(std::string_view text) const { return RE2::PartialMatch(text, expression_); }
  bool is(std::string_view text) const { return RE2::FullMatch(text, expression_); }
  std::int64_t count_in(std::string_view text) const;

 private:
  RE2 expression_;
};

// The content of skills/node-typescript-tests.json.
struct TestConventions {
  // Of paths. A certain test is one whatever imports it.
  Pattern code, certain_test, test_folder, test_name, fixture, helper, source_folder, output_folder;
  Pattern configuration, vite_configuration;
  // Of package names.
  Pattern framework, assertions, runner;
  // Of scripts. `loads_file` is of the flag or key before a path.
  Pattern calls_scripts, leaves_package, loads_file, writes_files, names_tests, manager_setting;
  // Of their words: one after which tests are named, and a flag whose value is something else.
  Pattern runs_tests, names_no_tests;
  // Of a test's code.
  Pattern skip, focus, tampering, assertion;
  // Of any code.
  Pattern raises, compares, sets_exit_code, writes_file, names_test_file;
  std::vector<std::string> manifest_members;
};

const TestConventions& conventions();

// By its name alone, for a file that a script wrote.
bool is_test_configuration(std::string_view path);

// Whether a path in a node_modules is, or leads to, a file of a test runner or a program that scripts find.
bool leads_to_test_runner(std::string_view path);

// `chai` for "chai/register-assert".
std::string_view package_of_import(std::string_view name);

// The installed package that a path lies in, or nothing if it lies in no node_modules. For pnpm's folders too.
std::string installed_package_of(std::string_view path);

}  // namespace proofgate::ecosystems::javascript
