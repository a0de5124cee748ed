#pragma once

#include "ecosystems/skill.hpp"

namespace proofgate::ecosystems {

evidence::TestOutline outline_of(std::string_view code, const PatternSkill& skill);

// By the skill's patterns, and by use. Build files and the shell files that the test command names count as its
// scripts.
evidence::TestSuite find_test_suite(const source::Tree& tree, const Commands& commands, const PatternSkill& skill);

// Takes the whole files of the other commit's suite, and removes those that only this commit has.
TestGraft graft_whole_files(const evidence::TestSuite& own, const evidence::TestSuite& others, const source::Tree& tree,
                            const source::Tree& other);

}  // namespace proofgate::ecosystems
