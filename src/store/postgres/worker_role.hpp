#pragma once

#include "store/sql/connection.hpp"
#include "store/worker_access.hpp"

namespace proofgate::store {

Rights rights_of(Statements& statements, const std::string& role);

// In the caller's transaction. Throws base::UsageError for a role that is unknown, or can get at the tables.
void grant_worker_rights(Connection& connection, const std::string& role);

}  // namespace proofgate::store
