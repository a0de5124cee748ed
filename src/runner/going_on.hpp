#pragma once

#include "sandbox/job.hpp"

namespace proofgate::runner {

// Such a job prints it on both streams after each step that fails, since their order is not kept.
constexpr std::string_view k_going_on_line = "That step failed. For a proof, the script goes on.";

// A shell's `a && b` runs b even after a has failed, and still exits as a did. Any other job stays as it is.
sandbox::Job going_on_after_failures(sandbox::Job job);

}  // namespace proofgate::runner
