#pragma once

#include <memory>

#include "base/files.hpp"
#include "store/sql/connection.hpp"

namespace proofgate::store {

// In WAL mode, so that no read waits for a write. Makes the file if it is missing.
std::unique_ptr<Connection> connect_to_sqlite(const fs::path& file);

}  // namespace proofgate::store
