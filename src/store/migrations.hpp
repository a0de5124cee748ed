#pragma once

#include "store/database.hpp"

namespace proofgate::store {

// Applies the migrations that the file lacks, in one transaction. Refuses a file from a later release.
void migrate(Database& database);

}  // namespace proofgate::store
