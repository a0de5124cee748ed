#include "gate/judges/agents/agent_judge.hpp"

#include <unistd.h>

#include "gate/judges/agents/agent_session.hpp"

namespace proofgate::gate {
namespace {

// The agents' packages are scoped, and a launcher starts a binary from a package beside or below its own.
std::optional<fs::path> npm_scope_around(const fs::path& file) {
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.parent_path().filename() == "node_modules") return folder;
  }
  return std::nullopt;
}

void add_program_files(const fs::path& program, std::vector<fs::path>& files) {
  std::error_code missing;
  const fs::path target = canonical(program, missing);
  files.push_back(program);
  if (missing) return;
  files.push_back(target);
  const auto scope = npm_scope_around(target);
  if (!scope) return;
  files.push_back(*scope);
  files.push_back(base::find_program("node").value_or(program.parent_path() / "node"));
}

}  // namespace

const AgentProgram& agent_program(JudgeApi api) {
  if (api == JudgeApi::claude_code) return k_claude_code_program;
  return api == JudgeApi::codex ? k_codex_program : k_gemini_program;
}

std::vector<std::string> judge_variables(const Judge& judge) {
  if (is_agent_program(judge.api)) return agent_program(judge.api).variables();
  if (judge.key_variable.empty()) return {};
  return {judge.key_variable};
}

bool is_secret_variable(std::string_view name) { return name.contains("KEY") || name.contains("TOKEN"); }

std::vector<fs::path> judge_files(const Settings& settings) {
  std::vector<fs::path> files;
  for (const Judge& judge : settings.judges) {
    if (!is_agent_program(judge.api)) continue;
    add_program_files(judge.program, files);
    std::ranges::move(agent_program(judge.api).settings_files(), std::back_inserter(files));
  }
  return files;
}

Reply ask_agent_program(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline) {
  if (access(judge.program.c_str(), X_OK) != 0) {
    throw base::Error(fmt::format("{} cannot be started. To find it again, run `proofgate setup HOST --judge {}`.",
                                  judge.program.string(), base::name_of(judge.api)));
  }
  AgentSession session(judge, prompt, deadline);
  return agent_program(judge.api).ask(session);
}

}  // namespace proofgate::gate
