#pragma once

#include "hooks/setup/document.hpp"
#include "hooks/setup/host_layout.hpp"
#include "hooks/setup/launch.hpp"

// Proofgate's entries in a host's settings. Adding one again updates it, and keeps what the user put into it.

namespace proofgate::hooks {

void add_hook_entries(Document& settings, const HostLayout& host, const Launch& launch);
void remove_hook_entries(Document& settings, const HostLayout& host, const Launch& launch);

void add_server_entry(Document& settings, const HostLayout& host, const Json& entry);
void remove_server_entry(Document& settings, const HostLayout& host, const HostFile& file);

}  // namespace proofgate::hooks
