#include "hooks/dialogs.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace proofgate::hooks {
namespace {

Json parsed_if_text(const Json& value) {
  return value.is_string() ? base::json_or_null(value.get_ref<const std::string&>()) : value;
}

// Claude Code names an answer by its question, Codex by the question's id, and Gemini CLI by its place.
std::string choice_for(const Json& question, std::size_t place, const Json& answers) {
  for (const std::string& key : {base::string_member(question, "id").value_or(""),
                                 base::string_member(question, "question").value_or(""), std::to_string(place)}) {
    const Json& answer = base::member(answers, key);
    if (answer.is_string()) return answer.get<std::string>();
    if (answer.is_object())
      return fmt::format("{}", fmt::join(base::strings_in(base::member(answer, "answers")), ", "));
  }
  return "";
}

std::string chosen_descriptions(const Json& question, const std::string& choice) {
  std::string text;
  for (const Json& option : base::member(question, "options")) {
    const auto label = base::string_member(option, "label");
    if (label && (", " + choice + ", ").contains(", " + *label + ", "))
      text += base::string_member(option, "description").value_or("") + "\n";
  }
  return text;
}

}  // namespace

std::vector<DialogAnswer> dialog_answers(std::string_view tool, const Json& input, const Json& response) {
  std::vector<DialogAnswer> found;
  if (tool != "AskUserQuestion" && tool != "request_user_input" && tool != "ask_user") return found;
  const Json result = parsed_if_text(tool == "ask_user" ? base::member(response, "llmContent") : response);
  std::size_t place = 0;
  for (const Json& question : base::member(input, "questions")) {
    const std::string choice = choice_for(question, place++, base::member(result, "answers"));
    if (choice.empty()) continue;
    // The hosts have the agent add this to a label.
    const auto [before, after] = base::cut(choice, " (Recommended)");
    found.push_back({chosen_descriptions(question, choice) + base::string_member(question, "question").value_or(""),
                     std::string(before).append(after)});
  }
  return found;
}

std::string approved_plan(std::string_view tool, const Json& response) {
  if (tool == "ExitPlanMode" && base::member(response, "isAgent") != true &&
      base::member(response, "awaitingLeaderApproval") != true)
    return base::string_member(response, "plan").value_or("");
  if (tool != "exit_plan_mode") return "";
  const std::string shown = base::string_member(response, "returnDisplay").value_or("");
  const auto [before, file] = base::cut(shown, "Plan approved: ");
  // With nobody to ask, Gemini CLI approves the plan itself, and only then goes into that mode.
  const bool was_asked = !base::string_member(response, "llmContent").value_or("").contains("Switching to YOLO");
  return before.empty() && was_asked ? base::read_file_if_present(file).value_or("") : "";
}

}  // namespace proofgate::hooks
