#pragma once

#include "cli/command.hpp"
#include "gate/evaluation.hpp"
#include "store/decision_store.hpp"

namespace proofgate::cli {

// Success only when `execute` is true: a sandbox's ALLOW is undecided.
ExitCode exit_code_for_ruling(std::string_view verdict, bool execute);

void print_decision(const gate::Decision& decision);
void print_stored_decision(const store::StoredDecision& decision);
void print_evaluation(const gate::Evaluation& evaluation);

}  // namespace proofgate::cli
