#include "hooks/host_tags.hpp"

#include <re2/re2.h>

#include <array>
#include <set>

#include "base/text.hpp"

namespace proofgate::hooks {

PromptParts parts_of_prompt(std::string_view prompt) {
  // The last is how Gemini CLI begins the files that a prompt names with @.
  static const RE2 opening(
      "<(system-reminder|task-notification|teammate-message|cross-session-message|agent-message|channel|"
      "local-command-stdout|local-command-stderr|bash-stdout|bash-stderr|ide_selection|ide_opened_file|"
      "hook_prompt|hook_context|subagent_notification|environment_context|session_context|system_reminder)"
      R"((?:\s[^<>]*)?>|--- Content from referenced files ---)");
  PromptParts parts;
  std::set<std::string> never_closed;
  std::array<re2::StringPiece, 2> found;
  while (opening.Match({prompt.data(), prompt.size()}, 0, prompt.size(), RE2::UNANCHORED, found.data(), found.size())) {
    const std::string closing = found[1].empty() ? "--- End of content ---" : "</" + std::string(found[1]) + ">";
    parts.typed.append(prompt.substr(0, found[0].data() - prompt.data()));
    prompt.remove_prefix(found[0].data() + found[0].size() - prompt.data());
    // The text inside may hold the closing tag too.
    const std::size_t end = never_closed.contains(closing) ? std::string_view::npos : prompt.rfind(closing);
    if (end != std::string_view::npos) {
      parts.added.append(prompt.substr(0, end)).append("\n");
      prompt.remove_prefix(end + closing.size());
    } else if (never_closed.empty() && base::trim(parts.typed).empty()) {
      return {"", parts.added.append(prompt)};
    } else {
      // The user speaks of the tag.
      never_closed.insert(closing);
      parts.typed.append(found[0].data(), found[0].size());
    }
  }
  parts.typed.append(prompt);
  return parts;
}

}  // namespace proofgate::hooks
