#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::runner {

using ecosystems::CheckoutChanges;
using ecosystems::Installation;
using ecosystems::OutputReader;
using ecosystems::Phase;
using ecosystems::Project;
using ecosystems::Runtime;
using ecosystems::Script;
using ecosystems::TestGraft;

// Throws evidence::Inconclusive when no skill supports the commit. The project keeps using the tree.
std::unique_ptr<Project> detect_project(const source::Tree& tree);

// Of any commit, supported or not.
evidence::TestSuite find_test_suite(const source::Tree& tree);

// The SHA-256 of the skill's file.
const std::string& skill_hash();
// The one that a run of another commit's tests has.
const std::string& tests_from_skill_hash();
constexpr const char* k_skill_name = "node-typescript@1";

}  // namespace proofgate::runner
