#pragma once

#include "base/deadline.hpp"
#include "gate/judges/prompt.hpp"
#include "gate/settings.hpp"

// A coding agent's own command line as a judge.

namespace proofgate::gate {

// Set to the host's name for a judge's program, so that a hook which an administrator forces on it knows where it is.
constexpr const char* k_judging_variable = "PROOFGATE_JUDGING";

struct AgentSession;

// What differs between the agents.
struct AgentProgram {
  std::string_view title;
  // As it is found in PATH.
  std::string_view command;
  // Its maker's small model.
  std::string_view default_model;
  std::string_view how_to_sign_in;
  // The user's files that steer it.
  std::vector<fs::path> (*settings_files)();
  // Those that hold its key or say where its settings and its server are.
  std::vector<std::string> (*variables)();
  Reply (*ask)(AgentSession& session);
};

extern const AgentProgram k_claude_code_program;
extern const AgentProgram k_codex_program;
extern const AgentProgram k_gemini_program;

// For an API of which is_agent_program holds.
const AgentProgram& agent_program(JudgeApi api);

// What must reach Proofgate for this judge to work, whatever its API. Some hosts withhold it from an MCP server.
std::vector<std::string> judge_variables(const Judge& judge);
bool is_secret_variable(std::string_view name);

// The reply is not yet checked against the schema.
Reply ask_agent_program(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline);

}  // namespace proofgate::gate
