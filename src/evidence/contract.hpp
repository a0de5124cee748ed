#pragma once

#include "evidence/report.hpp"

namespace proofgate::evidence {

// The first two are criteria, the rest prohibitions.
enum class ClauseKind { build, test_suite, arbitrary_command, network_during_build, network_during_test };
constexpr auto enum_names(ClauseKind) {
  return std::array{"build", "test-suite", "arbitrary-command", "outbound-network-during-build",
                    "outbound-network-during-test"};
}

struct Clause {
  std::string id;
  ClauseKind kind;
  bool required = true;

  bool is_prohibition() const { return kind != ClauseKind::build && kind != ClauseKind::test_suite; }
};

// What a caller wants a run to show. It changes neither what runs nor the verdict, and is no part of the receipt.
struct Contract {
  std::string repository_url;
  std::string commit;
  std::string skill_hash;
  std::string runtime_digest;
  // The criteria, then the prohibitions, each in the caller's order.
  std::vector<Clause> clauses;

  bool is_about(const Subject& subject) const {
    return repository_url == subject.repository_url && commit == subject.commit && skill_hash == subject.skill.hash;
  }
};

// Throws base::JsonError.
Contract read_contract(const base::JsonReader& json);
Json contract_json(const Contract& contract);

// The same for two contracts that ask the same of different commits.
std::string hash_of_terms(Contract contract);

}  // namespace proofgate::evidence
