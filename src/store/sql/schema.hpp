#pragma once

#include "store/sql/connection.hpp"

namespace proofgate::store {

// Runs the scripts after the first `applied`, in the caller's transaction. Refuses a schema from a later release.
void apply_migrations(Connection& connection, std::span<const std::string_view> scripts, std::size_t applied,
                      std::string_view location);

}  // namespace proofgate::store
