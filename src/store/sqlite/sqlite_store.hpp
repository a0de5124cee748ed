#pragma once

#include <memory>

#include "base/files.hpp"
#include "store/store.hpp"

namespace proofgate::store {

// Makes the file if it is missing, and brings its schema up to date.
std::unique_ptr<Store> open_sqlite_store(const fs::path& file);

}  // namespace proofgate::store
