#pragma once

#include "evidence/observations.hpp"
#include "sandbox/job.hpp"
#include "source/tree.hpp"

namespace proofgate::runner {

// Developers copy a file such as .env.example and fill it in, and nobody did that for this job. Notes those of its
// variables that the job lacked, and that its output or a failed test names.
void note_unset_variables(const source::Tree& tree, const sandbox::Job& job, std::string output,
                          evidence::Observations& observations);

}  // namespace proofgate::runner
