#pragma once

#include "app/settings/home.hpp"
#include "base/time.hpp"

// When a host last ran the hook, kept as the time of an empty file. It is the only proof that the host does.

namespace proofgate::hooks {

// One system call as a rule. A failure is ignored: it must not stop the agent.
void note_fired(const app::Home& home, std::string_view host);
std::optional<base::Time> last_fired(const app::Home& home, std::string_view host);

}  // namespace proofgate::hooks
