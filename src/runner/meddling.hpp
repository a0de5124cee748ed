#pragma once

#include "runner/build_output.hpp"

// Install scripts and the build run before the tests, and so could change what is to judge them.

namespace proofgate::runner {

// Notes the tests, configuration and files of the test runner that they changed.
void note_meddling(const WorkChanges& changes, const ecosystems::Project& project, const source::Tree& tree,
                   evidence::Observations& observations);

// The files that they added and that a test runner would pick up. Throws evidence::Inconclusive if they changed the
// runner itself, since that cannot be undone.
std::set<std::string> files_to_undo(const WorkChanges& changes, const ecosystems::Project& project,
                                    const source::Tree& tree, const ecosystems::TestGraft& graft);

}  // namespace proofgate::runner
