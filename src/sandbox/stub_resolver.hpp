#pragma once

#include <optional>
#include <string>
#include <vector>

namespace proofgate::sandbox {

struct NameLookup {
  // In lower case, with '?' for every byte that a host name cannot hold.
  std::string name;
  // The DNS message "no such name".
  std::string refusal;
};

// Nothing when the packet is no DNS query.
std::optional<NameLookup> read_name_lookup(std::string_view packet);

// Refuses the queries that wait on a UDP socket, up to a bound, and returns the names that they asked for.
std::vector<std::string> refuse_name_lookups(int socket);

}  // namespace proofgate::sandbox
