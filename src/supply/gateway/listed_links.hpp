#pragma once

#include "supply/registry.hpp"

// The gateway's stand-ins for the download addresses in a registry's answers: "-/SEAL/FILE". The seal is the address,
// encrypted with a key of this process. So a job can reach only what a registry listed, and learns no credential in it.

namespace proofgate::supply {

// Copies an answer that came from `url`, with a stand-in for each address that the registry's pattern finds.
void replace_listed_addresses(const Registry& registry, const std::string& url, int input, int output);

// The address behind such a path. The file's name may have gained an extension, as for a wheel's metadata.
std::optional<std::string> address_behind(const Registry& registry, const std::string& path);

}  // namespace proofgate::supply
