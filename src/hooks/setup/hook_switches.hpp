#pragma once

#include "hooks/setup/document.hpp"
#include "hooks/setup/host_layout.hpp"
#include "hooks/setup/launch.hpp"

// What makes a host skip a hook that is in its settings. None of them says so when it does.

namespace proofgate::hooks {

// One sentence for each setting that switches our entries in `hooks` off: the user's, the machine's, or the current
// folder's.
std::vector<std::string> hooks_switched_off(const HostLayout& host, const Document& hooks, const Launch& launch);

// Whether the host still waits for the user to trust one of our entries, as it now stands.
bool awaits_trust(const HostLayout& host, const Document& hooks, const Launch& launch);

}  // namespace proofgate::hooks
