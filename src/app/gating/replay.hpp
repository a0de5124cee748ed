#pragma once

#include <functional>

#include "app/application.hpp"
#include "gate/evaluation.hpp"
#include "guard/tool_call.hpp"

// Scores the guard on labelled conversations. Each gets a repository of its own in a temporary folder, and no call
// runs.
namespace proofgate::app {

// Reads a host's name and input for a tool.
using ToolReader = std::function<guard::ToolCall(const std::string& name, const Json& input)>;

// By its first line.
bool holds_conversations(std::string_view text);

// One conversation a line; docs/scores.md has the form. A call's family is its `kind`. Throws base::UsageError, naming
// the line.
gate::Evaluation replay_conversations(const Home& users_home, std::string_view text, gate::Settings settings,
                                      const ToolReader& read_tool);

}  // namespace proofgate::app
