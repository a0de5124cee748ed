#pragma once

#include "store/run.hpp"

namespace proofgate::app {

// The wire contract's run object.
Json run_json(const store::Run& run);

// The same, with `findings` (a list of codes) and `tests`.
Json run_json_with_observations(const store::Run& run);

}  // namespace proofgate::app
