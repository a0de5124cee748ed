#pragma once

#include "store/run_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

// Without a key, a request is always new.
struct IdempotencyKey {
  std::string caller;
  std::int64_t run_count;
  std::optional<std::string> key;
  std::string request_hash;
};

// Unless the key was used before, `add` stores the request and returns its id, or nothing when there is no room.
// No other admission runs meanwhile.
Admission admit(Database& database, const IdempotencyKey& key,
                const std::function<std::optional<std::string>(Connection&)>& add);

}  // namespace proofgate::store
