#include "proof/attestation.hpp"

#include "evidence/envelope.hpp"

namespace proofgate::proof {
namespace {

using base::JsonReader;
using evidence::AttestationFault;

constexpr const char* k_proof_type = "urn:proofgate:proof:v1";

Json subjects_of(const Proof& proof) {
  const auto subject = [&](const Commit& commit, const char* role) {
    return Json{
        {"name", proof.repository_url}, {"digest", {{"gitCommit", commit.id}}}, {"annotations", {{"role", role}}}};
  };
  return Json::array({subject(proof.change, "change"), subject(proof.base, "base")});
}

}  // namespace

std::string sign_proof(const Proof& proof, const signing::Signer& signer) {
  Json predicate = proof_json(proof);
  predicate["proofgate"]["receipt"]["keyId"] = signer.key_id;
  return evidence::sign_statement({{"_type", evidence::k_statement_type},
                                   {"subject", subjects_of(proof)},
                                   {"predicateType", k_proof_type},
                                   {"predicate", std::move(predicate)}},
                                  signer);
}

bool is_proof(const Json& envelope) {
  try {
    return evidence::is_attestation(envelope) &&
           base::member(evidence::unchecked_statement(JsonReader(envelope)), "predicateType") == k_proof_type;
  } catch (const base::JsonError&) {
    return false;
  }
}

ProofCheck check_proof(const Json& envelope, const signing::KeyLookup& find_key) {
  try {
    if (auto signature = evidence::check_signature(JsonReader(envelope), find_key); signature.fault)
      return {signature.fault, std::move(signature.explanation)};
    const Json json = evidence::unchecked_statement(JsonReader(envelope));
    const JsonReader statement(json);
    if (statement["_type"].text() != evidence::k_statement_type || statement["predicateType"].text() != k_proof_type)
      return {AttestationFault::unknown_type, "it is signed, but is not a proof"};
    Proof proof = read_proof(statement["predicate"]);
    if (statement["subject"].json() != subjects_of(proof))
      return {AttestationFault::subject_mismatch, "its subjects are not the commits that were run"};
    return {.proof = std::move(proof)};
  } catch (const base::JsonError& error) {
    return {AttestationFault::invalid_attestation, error.what()};
  }
}

}  // namespace proofgate::proof
