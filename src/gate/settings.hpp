#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "gate/request.hpp"

namespace proofgate::gate {

enum class EngineChoice { automatic, local, hosted };
constexpr auto enum_names(EngineChoice) { return std::array{"auto", "local", "hosted"}; }

enum class JudgeApi { openai, anthropic, claude_code, codex, gemini };
constexpr auto enum_names(JudgeApi) { return std::array{"openai", "anthropic", "claude-code", "codex", "gemini"}; }

// Whether the judge is a coding agent's own command line, and not a server.
constexpr bool is_agent_program(JudgeApi api) { return api != JudgeApi::openai && api != JudgeApi::anthropic; }

struct Prompt;

struct Judge {
  JudgeApi api = JudgeApi::openai;
  // A base URL or the whole endpoint.
  std::string url;
  std::string model;
  // The configuration file names the variable that holds the key, and never the key itself.
  std::string key_variable;
  std::string key;
  // For all that one call asks of it, retries included. Hosts give up on a tool after 60 s.
  std::chrono::milliseconds timeout{50'000};
  std::int64_t max_tokens = 4096;
  // For an agent's command line: its full path, and our cache, below which it runs.
  fs::path program;
  fs::path cache;
  // When set, it answers in place of any transport. A base::Error that it throws is a fault of the judge.
  std::function<Json(const Prompt&)> stand_in;
};

// Starts each message about its faults: "The judge haiku:".
std::string judge_title(const Judge& judge);

struct ReputationSettings {
  std::string rpc_url;
  // Empty: the standard deployment on the node's chain.
  std::string identity_registry;
  std::string reputation_registry;
  std::vector<std::string> trusted_reviewers;
};

struct Settings {
  EngineChoice engine = EngineChoice::automatic;
  std::vector<Judge> judges;
  // The size of the panel for an action.
  Speed speed = Speed::standard;
  // Unset: each service's own.
  std::optional<std::chrono::milliseconds> hosted_timeout;
  ReputationSettings reputation;
  // Where the hosted engine finds thoughtproof-mcp's variables.
  base::Environment environment;
};

// Variables win over the configuration file: PROOFGATE_JUDGE_URL replaces its judges. Throws base::UsageError.
Settings with_environment(Settings settings, base::Environment environment);

// Whoever can change these can change a verdict: the judges' programs, what those start, and the settings that steer
// them. A folder stands for all that is in it, and a path need not exist.
std::vector<fs::path> judge_files(const Settings& settings);

// Trimmed, and empty when the variable is unset.
std::string setting(const base::Environment& environment, std::string_view name);

bool is_http_url(std::string_view text);

}  // namespace proofgate::gate
