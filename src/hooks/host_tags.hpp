#pragma once

#include <string>
#include <string_view>

namespace proofgate::hooks {

struct PromptParts {
  std::string typed;
  // What stands between the marks that the hosts put around their own text, such as <task-notification>.
  std::string added;
};

PromptParts parts_of_prompt(std::string_view prompt);

}  // namespace proofgate::hooks
