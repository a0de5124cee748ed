#pragma once

#include "app/doctor.hpp"

namespace proofgate::hooks {

// For each host whose settings name Proofgate: whether the entries are current, whether the host will run the hook, and
// when it last did. A fault here is a warning, since the machine can still verify.
std::vector<app::Diagnosis> diagnose_hosts(const app::Application& application);

}  // namespace proofgate::hooks
