#pragma once

#include "store/run_store.hpp"
#include "store/sql/connection.hpp"

namespace proofgate::store {

// For a transaction that has excluded other admissions. Without a key, a request is always new.
struct IdempotencyKey {
  std::string caller;
  std::int64_t run_count;
  std::optional<std::string> key;
  std::string request_hash;

  std::optional<Admission> find_replay(Connection& connection) const {
    return connection.find(
        "SELECT request_hash, target_id FROM idempotency_keys WHERE caller = ? AND run_count = ? AND key = ?",
        {caller, run_count, text_or_null(key)}, [&](const Row& row) {
          return row.text(0) == request_hash ? Admission{Intake::replayed, std::string(row.text(1))}
                                             : Admission{Intake::key_conflict};
        });
  }

  void use_for(const std::string& id, Connection& connection) const {
    if (!key) return;
    connection.execute(
        "INSERT INTO idempotency_keys (caller, run_count, key, request_hash, target_id) VALUES (?, ?, ?, ?, ?)",
        {caller, run_count, *key, request_hash, id});
  }
};

}  // namespace proofgate::store
