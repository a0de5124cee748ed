#pragma once

#include "store/fleet.hpp"
#include "store/sql/connection.hpp"

namespace proofgate::store {

// The connection is used up, because it keeps statements whose text is made here.
std::vector<CopiedTable> copy_from_sqlite(const fs::path& file, std::unique_ptr<Connection> target,
                                          const std::string& machine);

}  // namespace proofgate::store
