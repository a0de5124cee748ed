#include "store/sql/idempotency_keys.hpp"

namespace proofgate::store {

Admission admit(Database& database, const IdempotencyKey& key,
                const std::function<std::optional<std::string>(Connection&)>& add) {
  std::optional<Admission> admission;
  database.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.exclude_others("admission");
    admission = connection.find(
        "SELECT request_hash, target_id FROM idempotency_keys WHERE caller = ? AND run_count = ? AND key = ?",
        {key.caller, key.run_count, text_or_null(key.key)}, [&](const Row& row) {
          return row.text(0) == key.request_hash ? Admission{Intake::replayed, std::string(row.text(1))}
                                                 : Admission{Intake::key_conflict};
        });
    const auto id = admission ? std::nullopt : add(connection);
    if (!id) return;
    admission = {Intake::created, *id};
    if (!key.key) return;
    connection.execute(
        "INSERT INTO idempotency_keys (caller, run_count, key, request_hash, target_id) VALUES (?, ?, ?, ?, ?)",
        {key.caller, key.run_count, *key.key, key.request_hash, *id});
  });
  return admission.value_or(Admission{Intake::queue_full});
}

}  // namespace proofgate::store
