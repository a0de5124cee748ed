#pragma once

#include "store/sql/database.hpp"

namespace proofgate::store {

// Makes the schema or brings it up to date. Any number of processes may do so at once. Refuses a later release's.
void migrate_postgres(Database& database, const std::string& location);

}  // namespace proofgate::store
