#pragma once

#include "ecosystems/project.hpp"
#include "evidence/test_suite.hpp"

namespace proofgate::ecosystems::javascript {

// A whole file's hash is its git object id.
evidence::TestSuite read_node_test_suite(const source::Tree& tree, const Commands& commands = {});

}  // namespace proofgate::ecosystems::javascript
