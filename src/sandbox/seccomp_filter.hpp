#pragma once

#include "base/fd.hpp"

namespace proofgate::sandbox {

// The compiled filter, in the form that bubblewrap's --seccomp reads.
base::Fd seccomp_filter();

}  // namespace proofgate::sandbox
