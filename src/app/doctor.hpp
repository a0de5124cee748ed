#pragma once

#include "app/application.hpp"

namespace proofgate::app {

using ecosystems::Diagnosis;
using ecosystems::Health;

// Tries each thing that a run needs of this machine, and asks each judge a question.
std::vector<Diagnosis> diagnose(Application& application);

}  // namespace proofgate::app
