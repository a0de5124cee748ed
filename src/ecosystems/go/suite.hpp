#pragma once

#include "ecosystems/go/workspace.hpp"

namespace proofgate::ecosystems::go {

// The tree starts in the project's folder.
evidence::TestSuite read_go_test_suite(const source::Tree& tree, const Commands& commands);

// The go.mod files, from the project's folder, that only `tree` has and that take tests of `other` out of the module.
std::set<std::string> modules_hiding_tests(const source::Tree& tree, const Workspace& workspace,
                                           const source::Tree& other);

}  // namespace proofgate::ecosystems::go
