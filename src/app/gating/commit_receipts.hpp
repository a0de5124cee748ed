#pragma once

#include <set>

#include "app/gating/policy_limits.hpp"

namespace proofgate::app {

// What receipts from trusted keys say of a commit.
struct CommitReceipts {
  CommitReceipts(Application& application, const Policy& policy, const std::string& prefix);

  // The newest ordinary PASS, and a FAIL that is newer still.
  std::optional<evidence::Report> pass;
  std::optional<evidence::Report> failure;
  // The newest run that ended in neither.
  std::optional<evidence::Report> undecided;
  // Passing runs of another commit's tests.
  std::vector<evidence::Report> grafts;
  // The newest first.
  std::vector<evidence::Report> ordinary;
  std::set<std::string> commits;
};

// `verify` is the command that would get a receipt.
Objections receipt_objections(const CommitReceipts& receipts, const std::string& commit, const std::string& verify);

}  // namespace proofgate::app
