#pragma once

#include "hooks/host_event.hpp"

namespace proofgate::hooks {

// Tells the conversation what the event, and the host's transcript, say of it. For a call, that is all that has to be
// known before it is guarded.
void listen_to(Host host, const HostEvent& event, app::Application& application, app::Conversation& conversation,
               const base::Deadline& deadline);

}  // namespace proofgate::hooks
