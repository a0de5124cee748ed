#include "store/sql/sql_proofs.hpp"

#include "store/sql/search_condition.hpp"

#include "base/random.hpp"
#include "store/sql/idempotency_keys.hpp"

namespace proofgate::store {
namespace {

// Under which a proof's idempotency keys are kept.
constexpr std::int64_t k_no_run_count = 0;

std::string select_proofs(std::string_view rest) {
  return fmt::format(
      "SELECT id, change_sha, request, caller, is_public, created_at, waiting_for, attestation, progress FROM proofs "
      "WHERE {}",
      rest);
}

StoredProof read_proof_row(const Row& row) {
  const Json stored = base::parse_json(row.text(2));
  const base::JsonReader json(stored);
  const auto ref = [&](const char* name) {
    return evidence::Ref{json[name]["type"].named<evidence::RefType>(), json[name]["value"].text()};
  };
  const auto text_in = [&](int column) {
    return row.is_null(column) ? std::nullopt : std::optional<std::string>(row.text(column));
  };
  return {first_text(row),
          {json["source"].text(),
           json["repositoryUrl"].text(),
           json["base"].text(),
           ref("baseRef"),
           std::string(row.text(1)),
           ref("changeRef"),
           base::string_member(stored, "project"),
           std::chrono::seconds(json["timeoutSeconds"].integer()),
           {std::string(row.text(3)), row.integer(4) != 0},
           base::member(stored, "mayLogIn") == true},
          row.time(5).value(),
          text_in(6),
          text_in(7),
          text_in(8)};
}

void insert_proof(Connection& connection, const StoredProof& proof, const std::string& place) {
  const ProofRequest& request = proof.request;
  const std::string text = base::dump_json({{"source", request.source},
                                            {"repositoryUrl", request.repository_url},
                                            {"base", request.base},
                                            {"baseRef", evidence::ref_json(request.base_ref)},
                                            {"changeRef", evidence::ref_json(request.change_ref)},
                                            {"project", base::or_null(request.project)},
                                            {"mayLogIn", request.may_log_in},
                                            {"timeoutSeconds", request.timeout.count()}});
  connection.execute(
      "INSERT INTO proofs (id, repository_url, change_sha, request, caller, is_public, place, created_at, attestation) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {proof.id, request.repository_url, request.change, text, request.audience.caller,
       std::int64_t{request.audience.is_public}, place, proof.created_at, text_or_null(proof.attestation)});
}

}  // namespace

void SqlProofs::add(const StoredProof& proof) {
  database_.transaction(Durability::power_cut,
                        [&](Connection& connection) { insert_proof(connection, proof, machine_); });
}

Admission SqlProofs::submit(const ProofSubmission& submission, std::size_t max_open, Pool pool) {
  const ProofRequest& request = submission.request;
  const std::string place = place_of(request.source.starts_with('/') ? Pool::this_machine : pool);
  const IdempotencyKey key{request.audience.caller, k_no_run_count, submission.idempotency_key,
                           submission.request_hash};
  return admit(database_, key, [&](Connection& connection) -> std::optional<std::string> {
    const auto open =
        connection.query_integer("SELECT count(*) FROM proofs WHERE attestation IS NULL AND place = ?", {place});
    if (std::cmp_greater_equal(open, max_open)) return std::nullopt;
    // By the clock that stamps its runs.
    const base::Time now(std::chrono::milliseconds(connection.query_integer("SELECT now_ms()")));
    const StoredProof proof{base::random_uuid(), request, now};
    insert_proof(connection, proof, place);
    return proof.id;
  });
}

std::vector<StoredProof> SqlProofs::due(Pool pool) {
  static const std::string sql = select_proofs(
      "attestation IS NULL AND place = ? AND NOT EXISTS "
      "(SELECT 1 FROM runs WHERE runs.id = waiting_for AND completed_at IS NULL) ORDER BY number");
  return database_.collect(sql.c_str(), {place_of(pool)}, read_proof_row);
}

void SqlProofs::wait_for(const std::string& id, const std::string& run_id, const std::string& progress) {
  database_.write("UPDATE proofs SET waiting_for = ?, progress = ? WHERE id = ? AND attestation IS NULL",
                  {run_id, progress, id});
}

void SqlProofs::complete(const std::string& id, const std::string& attestation) {
  database_.write("UPDATE proofs SET attestation = ? WHERE id = ? AND attestation IS NULL", {attestation, id});
}

std::optional<StoredProof> SqlProofs::find(const std::string& id) {
  static const std::string sql = select_proofs("id = ?");
  return database_.find(sql.c_str(), {id}, read_proof_row);
}

// '~' sorts after every character of an id.
std::vector<std::string> SqlProofs::ids_starting_with(const std::string& prefix) {
  return database_.collect("SELECT id FROM proofs WHERE id BETWEEN ?1 AND ?1 || '~' LIMIT 2", {prefix}, first_text);
}

std::vector<StoredProof> SqlProofs::list(const ProofFilter& filter) {
  static const std::string rest = fmt::format(R"(AND caller = coalesce(?2, caller)
AND number < CASE WHEN CAST(?3 AS TEXT) IS NULL THEN 9223372036854775807 ELSE (SELECT number FROM proofs WHERE id = ?3) END
AND {} ORDER BY number DESC LIMIT ?4)",
                                              search_condition("?5", "change_sha"));
  static const std::string of_any_change = select_proofs(fmt::format("CAST(?1 AS TEXT) IS NULL {}", rest));
  static const std::string of_one_change = select_proofs(fmt::format("change_sha = ?1 {}", rest));
  return database_.collect((filter.change ? of_one_change : of_any_change).c_str(),
                           {text_or_null(filter.change), text_or_null(filter.caller), text_or_null(filter.after),
                            static_cast<std::int64_t>(filter.limit), text_or_null(filter.search)},
                           read_proof_row);
}

}  // namespace proofgate::store
