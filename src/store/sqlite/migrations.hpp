#pragma once

#include "base/files.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

// Applies the migrations that the file lacks, in one transaction. Refuses a file from a later release.
void migrate(Database& database, const fs::path& file);

}  // namespace proofgate::store
