#pragma once

#include "app/gating/logged_decision.hpp"
#include "cli/output.hpp"
#include "gate/evaluation.hpp"

namespace proofgate::cli {

// Success only when `execute` is true: a sandbox's ALLOW is undecided.
ExitCode exit_code_for_ruling(std::string_view verdict, bool execute);

void print_decision(const gate::Decision& decision);
void print_logged_decision(const app::LoggedDecision& logged);
// Its lines in a list.
void add_log_entry(Text& text, const app::LoggedDecision& decision);
void print_evaluation(const gate::Evaluation& evaluation);

}  // namespace proofgate::cli
