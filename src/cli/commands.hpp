#pragma once

#include "cli/command.hpp"

namespace proofgate::cli {

std::vector<Command> verify_commands();
std::vector<Command> inspect_commands();
std::vector<Command> prove_commands();
std::vector<Command> gate_commands();
std::vector<Command> eval_commands();
std::vector<Command> hook_commands();
std::vector<Command> proxy_commands();
std::vector<Command> setup_commands();
std::vector<Command> history_commands();
std::vector<Command> evidence_commands();
std::vector<Command> compare_commands();
std::vector<Command> serve_commands();
std::vector<Command> database_commands();
std::vector<Command> key_commands();
std::vector<Command> upkeep_commands();
std::vector<Command> help_commands();

// In the order of the help text.
inline std::vector<Command> all_commands() {
  std::vector<Command> all;
  for (const auto group :
       {verify_commands, inspect_commands, prove_commands, gate_commands, eval_commands, hook_commands, proxy_commands,
        setup_commands, history_commands, evidence_commands, compare_commands, serve_commands, database_commands,
        key_commands, upkeep_commands, help_commands}) {
    for (Command& command : group()) all.push_back(std::move(command));
  }
  return all;
}

}  // namespace proofgate::cli
