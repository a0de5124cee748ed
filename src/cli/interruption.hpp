#pragma once

#include "base/deadline.hpp"

namespace proofgate::cli {

// From now on Ctrl-C, SIGTERM and SIGHUP cancel the result instead of ending the process. The same signal again ends
// it.
base::Cancellation cancel_on_interruption();

}  // namespace proofgate::cli
