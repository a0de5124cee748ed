#pragma once

#include "app/application.hpp"
#include "app/keys/fleet_keys.hpp"

namespace proofgate::app {

// All throw base::UsageError when the database is SQLite.

store::Fleet& require_fleet(Application& application);

// Copies the home's SQLite file, and publishes the keys that its receipts need.
std::vector<store::CopiedTable> move_to_postgres(Application& application);

void withdraw_key(Application& application, const std::string& id);

}  // namespace proofgate::app
