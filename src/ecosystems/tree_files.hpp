#pragma once

#include <functional>
#include <set>

#include "source/tree.hpp"

namespace proofgate::ecosystems {

using Paths = std::set<std::string>;

// Reads any number of files in bounded memory, and passes over those that are larger than people write.
void read_each(const source::Tree& tree, const Paths& paths,
               const std::function<void(const std::string& path, std::string content)>& visit,
               std::uint64_t max_file_bytes = base::k_mib);

}  // namespace proofgate::ecosystems
