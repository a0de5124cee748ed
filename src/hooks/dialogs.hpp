#pragma once

#include "base/json.hpp"

// What the user said in one of the host's own dialogs. Only the tool's response tells: its input is the agent's.
namespace proofgate::hooks {

struct DialogAnswer {
  // With the description of what was chosen.
  std::string question;
  std::string choice;
};

// Both are empty for any other tool.
std::vector<DialogAnswer> dialog_answers(std::string_view tool, const Json& input, const Json& response);
std::string approved_plan(std::string_view tool, const Json& response);

}  // namespace proofgate::hooks
