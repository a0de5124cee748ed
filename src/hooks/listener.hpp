#pragma once

#include "app/turns/turn_proof.hpp"
#include "hooks/host_event.hpp"

namespace proofgate::hooks {

// Tells the conversation what the event, and the host's transcript, say of it. For a call, that is all that has to be
// known before it is guarded. Only a prompt and the end of a turn have a report.
app::TurnReport listen_to(Host host, const HostEvent& event, app::Application& application,
                          app::Conversation& conversation, const base::Deadline& deadline);

}  // namespace proofgate::hooks
