#include "evidence/contract.hpp"

#include <algorithm>

#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

Clause read_criterion(const base::JsonReader& json) {
  json.closed({"id", "kind", "required"});
  Clause clause{read_slug(json["id"]), json["kind"].named<ClauseKind>(), json["required"].boolean()};
  if (clause.is_prohibition()) json["kind"].fail("must be build or test-suite");
  return clause;
}

Clause read_prohibition(const base::JsonReader& json) {
  json.closed({"id", "kind", "enforcement"});
  json["enforcement"].expect("PLATFORM");
  Clause clause{read_slug(json["id"]), json["kind"].named<ClauseKind>()};
  if (!clause.is_prohibition()) json["kind"].fail("is a criterion, and no prohibition");
  return clause;
}

Json terms_json(const Contract& contract) {
  Json json{{"version", "1"}, {"criteria", Json::array()}, {"prohibitions", Json::array()}};
  for (const Clause& clause : contract.clauses) {
    Json item{{"id", clause.id}, {"kind", base::name_of(clause.kind)}};
    if (clause.is_prohibition()) {
      item["enforcement"] = "PLATFORM";
    } else {
      item["required"] = clause.required;
    }
    json[clause.is_prohibition() ? "prohibitions" : "criteria"].push_back(std::move(item));
  }
  return json;
}

// The wire contract sorts these ids as a dictionary would, and not by bytes.
bool slug_less(const std::string& left, const std::string& right) {
  const auto rank = [](char letter) {
    return std::string_view("_-.0123456789abcdefghijklmnopqrstuvwxyz").find(letter);
  };
  return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

}  // namespace

Contract read_contract(const base::JsonReader& json) {
  json.closed({"version", "subject", "criteria", "prohibitions"});
  json["version"].expect("1");
  const base::JsonReader subject = json["subject"];
  subject.closed({"repositoryUrl", "resolvedCommitSha", "skillHash", "runtimeImageDigest"});
  Contract contract{.repository_url = subject["repositoryUrl"].text(1),
                    .commit = read_commit(subject["resolvedCommitSha"]),
                    .skill_hash = read_sha256(subject["skillHash"]),
                    .runtime_digest = read_digest(subject["runtimeImageDigest"])};
  const auto add = [&](Clause clause) {
    const auto clashes = [&](const Clause& other) { return other.id == clause.id || other.kind == clause.kind; };
    if (std::ranges::any_of(contract.clauses, clashes)) json.fail("repeats the id or the kind of " + clause.id);
    contract.clauses.push_back(std::move(clause));
  };
  for (const auto& criterion : json["criteria"].items(1, 16)) add(read_criterion(criterion));
  for (const auto& prohibition : json["prohibitions"].items(0, 8)) add(read_prohibition(prohibition));
  return contract;
}

Json contract_json(const Contract& contract) {
  Json json = terms_json(contract);
  json["subject"] = {{"repositoryUrl", contract.repository_url},
                     {"resolvedCommitSha", contract.commit},
                     {"skillHash", contract.skill_hash},
                     {"runtimeImageDigest", contract.runtime_digest}};
  return json;
}

std::string hash_of_terms(Contract contract) {
  std::ranges::sort(contract.clauses, slug_less, &Clause::id);
  return signing::canonical_hash(terms_json(contract));
}

}  // namespace proofgate::evidence
