#pragma once

#include "store/run_store.hpp"

namespace proofgate::app {

// A run's results as JUnit XML. Throws base::Error if it has none here, or they are not those that its receipt signs.
std::string junit_of(store::RunStore& runs, const store::Run& run);

}  // namespace proofgate::app
