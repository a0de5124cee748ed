#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::commands {

// By names alone, since the language is not known. Build files and the shell files that the test command names count
// as its scripts.
evidence::TestSuite find_test_suite(const source::Tree& tree, const Commands& commands);

TestGraft plan_test_graft(const source::Tree& commit, const source::Tree& other, const Commands& commands);

}  // namespace proofgate::ecosystems::commands
