#pragma once

#include "hooks/setup/document.hpp"
#include "hooks/setup/host_layout.hpp"
#include "hooks/setup/launch.hpp"

// Proofgate's entries in a host's settings. Adding one again updates it, and keeps what the user put into it.

namespace proofgate::hooks {

std::vector<KeyPath> own_hook_entries(const Document& settings, const HostLayout& host, const Launch& launch);
void add_hook_entries(Document& settings, const HostLayout& host, const Launch& launch);
void remove_hook_entries(Document& settings, const HostLayout& host, const Launch& launch);

bool has_server_entry(const Document& settings, const HostLayout& host);
// For a host on another system, which starts `entry`; and for one on this.
void add_server_command(Document& settings, const HostLayout& host, const Json& entry);
void add_server_entry(Document& settings, const HostLayout& host, const Launch& launch);
void remove_server_entry(Document& settings, const HostLayout& host, const HostFile& file);

}  // namespace proofgate::hooks
