#pragma once

#include "app/gating/policy.hpp"
#include "guard/screening.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {

struct ShippedCommit {
  std::string commit;
  // The branch or tag that it goes to. Empty where the working tree is what ships.
  std::string destination;
  // An old tag, which the remote probably has already.
  bool may_be_there = false;
};

struct ShippedCommits {
  // Empty for a push that reaches no tag and no protected branch.
  std::vector<ShippedCommit> commits;
  // Every branch that a push reaches.
  std::vector<std::string> branches;
  // The command and the repository do not show all that would ship.
  bool is_unclear = false;
};

// Works out what git would send, from the command, the repository's refs and its configuration. Asks no remote.
ShippedCommits shipped_commits(const guard::Shipment& shipment, const source::WorkingTree& tree, const Policy& policy,
                               base::Time conversation_began);

}  // namespace proofgate::app
