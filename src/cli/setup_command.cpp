#include <unistd.h>

#include <iostream>

#include "app/settings/configuration.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "hooks/setup/judge_entry.hpp"
#include "hooks/setup/setup_plan.hpp"

namespace proofgate::cli {
namespace {

Json plan_json(const hooks::SetupPlan& plan, bool is_written) {
  Json files = Json::array();
  for (const auto& edit : plan.edits()) {
    Json changes = Json::array();
    for (const auto& [path, value] : edit.document.changes()) changes.push_back({{"at", path}, {"value", value}});
    files.push_back({{"path", edit.path.string()}, {"changes", changes}});
  }
  return {{"written", is_written},
          {"files", files},
          {"entry", plan.entry().empty() ? Json() : Json(plan.entry())},
          {"notes", plan.notes()}};
}

// Only our own values are shown: the lines around them may hold keys.
void print_plan(const hooks::SetupPlan& plan, bool is_written) {
  Text text;
  for (const auto& edit : plan.edits()) {
    const auto& changes = edit.document.changes();
    const char* verb = is_written ? "Changed" : "Would change";
    text.line(fmt::format("{} {}", changes.empty() ? "No change to" : verb, edit.path.string()));
    for (const auto& [path, value] : changes) {
      text.add(value.is_null() ? "  - " : "  + ", value.is_null() ? Tone::bad : Tone::good)
          .line(hooks::dotted(path) + (value.is_null() ? "" : " = " + base::dump_json(value)));
    }
  }
  if (!plan.entry().empty()) text.line().add(plan.entry());
  text.line();
  if (!is_written) text.line("Nothing was written. After a run without --dry-run:");
  for (const std::string& note : plan.notes()) text.line(note);
  text.print();
}

// Only a person's yes makes the host a judge, since that sends their words to a model at their cost.
std::optional<std::string> offer_judge(const Arguments& arguments, const app::Home& home) {
  const auto is_given = [&](const char* name) { return arguments.has(name); };
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0 ||
      std::ranges::any_of(std::array{"--json", "--dry-run", "--remove"}, is_given))
    return std::nullopt;
  const auto judge = hooks::judge_on_offer(*arguments.value("HOST"));
  if (!judge || !app::Configuration::read(home.configuration_file).gate.judges.empty()) return std::nullopt;
  Text(stderr)
      .line("Without a judge, you are asked about every grave step that code cannot settle.")
      .line(hooks::judge_terms(*judge))
      .add("Use it as the judge? [y/N] ")
      .print();
  std::string line;
  std::getline(std::cin, line);
  const std::string answer = base::ascii_lower(base::trim(line));
  return answer == "y" || answer == "yes" ? arguments.value("HOST") : std::nullopt;
}

ExitCode set_up_host(const Arguments& arguments) {
  const app::Home home = app::Home::from_environment();
  const hooks::SetupPlan plan(
      {.host = *arguments.value("HOST"),
       .remove = arguments.has("--remove"),
       .ssh_destination = arguments.value("--ssh"),
       .through_wsl = arguments.has("--wsl"),
       .judge = arguments.has("--judge") ? arguments.value("--judge") : offer_judge(arguments, home)},
      home);
  const bool is_written = !arguments.has("--dry-run");
  if (is_written) plan.carry_out();
  if (arguments.wants_json()) {
    print_json(plan_json(plan, is_written));
  } else {
    print_plan(plan, is_written);
  }
  return ExitCode::success;
}

}  // namespace

std::vector<Command> setup_commands() {
  using Takes = Option::Takes;
  return {{"setup",
           "Add the hook and the MCP server to an agent host's settings",
           {{"HOST", fmt::format("One of {}", fmt::join(hooks::setup_hosts(), ", ")), Takes::required_value, "",
             hooks::setup_hosts()},
            {"--judge", fmt::format("The agent whose model judges: {}", fmt::join(hooks::judge_choices(), ", ")),
             Takes::value, "AGENT", hooks::judge_choices()},
            {"--dry-run", "Show the change and write nothing", Takes::nothing},
            {"--remove", "Take the entries out again", Takes::nothing},
            {"--ssh", "Print an MCP entry for a host on another machine", Takes::value, "USER@MACHINE"},
            {"--wsl", "Print an MCP entry for a host on Windows, which starts Proofgate in WSL", Takes::nothing}},
           set_up_host}};
}

}  // namespace proofgate::cli
