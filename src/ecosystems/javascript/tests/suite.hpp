#pragma once

#include "evidence/test_suite.hpp"
#include "source/tree.hpp"

namespace proofgate::ecosystems::javascript {

// A whole file's hash is its git object id.
evidence::TestSuite read_node_test_suite(const source::Tree& tree);

}  // namespace proofgate::ecosystems::javascript
