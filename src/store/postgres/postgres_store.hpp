#pragma once

#include "store/store.hpp"
#include "store/worker_access.hpp"

namespace proofgate::store {

struct PostgresSettings {
  std::string url;
  // Names this installation: the holder of its leases, and the queue of its folders' runs.
  std::string machine;
  std::size_t connections = 16;
  std::chrono::milliseconds lease = std::chrono::seconds(30);
};

// Brings the schema up to date, so the role has to own it. Both throw base::UsageError for a malformed URL.
std::unique_ptr<Store> open_postgres_store(const PostgresSettings& settings);
std::unique_ptr<WorkerAccess> open_worker_access(const PostgresSettings& settings);

}  // namespace proofgate::store
