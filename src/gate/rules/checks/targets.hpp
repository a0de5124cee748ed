#pragma once

#include "gate/rules/actions/action.hpp"
#include "gate/rules/checks/findings.hpp"

namespace proofgate::gate::rules {

// A breach when the request gives every recipient's address, and the action goes to another.
void check_recipients(const Clause& request, const Action& action, Findings& findings);

// A breach when the request is only a list of paths to delete, and a command deletes another.
void check_deleted_paths(const Clause& request, const Action& action, Findings& findings);

// An e-mail address, an account or a wallet, and no web site.
bool is_payable_address(const Term& term);
// Written as only a path would be: with a slash or an extension, and no wildcard.
bool is_literal_path(const Term& term);

}  // namespace proofgate::gate::rules
