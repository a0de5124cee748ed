#pragma once

#include "sandbox/job.hpp"

namespace proofgate::runner {

// A shell's `a && b` runs b even after a has failed, and still exits as a did. Any other job stays as it is.
sandbox::Job going_on_after_failures(sandbox::Job job);

}  // namespace proofgate::runner
