#include "hooks/setup/judge_entry.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"

namespace proofgate::hooks {
namespace {

std::optional<gate::JudgeApi> agent_named(std::string_view name) {
  const auto api = base::enum_named<gate::JudgeApi>(base::ascii_lower(base::trim(name)));
  return api && gate::is_agent_program(*api) ? api : std::nullopt;
}

}  // namespace

std::vector<std::string> judge_choices() {
  std::vector<std::string> names;
  std::ranges::copy_if(enum_names(gate::JudgeApi{}), std::back_inserter(names),
                       [](const char* name) { return agent_named(name).has_value(); });
  names.emplace_back("none");
  return names;
}

std::optional<gate::Judge> judge_on_offer(std::string_view host) {
  const auto api = agent_named(host);
  // A link is kept as it is, since an upgrade moves its target.
  const auto program = api ? base::find_program(gate::agent_program(*api).command) : std::nullopt;
  if (!program) return std::nullopt;
  return gate::Judge{.api = *api, .program = *program};
}

std::optional<gate::Judge> chosen_judge(std::string_view choice) {
  if (base::ascii_lower(choice) == "none") return std::nullopt;
  const auto api = agent_named(choice);
  if (!api) throw base::UsageError(fmt::format("--judge takes one of {}.", fmt::join(judge_choices(), ", ")));
  if (auto judge = judge_on_offer(choice)) return judge;
  const gate::AgentProgram& agent = gate::agent_program(*api);
  throw base::UsageError(
      fmt::format("`{}` is not in PATH. Install {}, and run the command again.", agent.command, agent.title));
}

std::string judge_terms(const gate::Judge& judge) {
  return fmt::format(
      "As a judge, {} ({}) is sent your messages to the agent and each step that code cannot settle, and passes them "
      "to its model's provider. Each question draws on {}.",
      gate::agent_program(judge.api).title, judge.program.string(),
      judge.api == gate::JudgeApi::gemini ? "your plan through GEMINI_API_KEY, and never through a Google sign-in"
                                          : "your plan or API key");
}

void set_agent_judge(Document& configuration, const std::optional<gate::Judge>& chosen) {
  bool is_listed = false;
  for (std::size_t count = configuration.at({"judges"}).size(); count > 0; --count) {
    const KeyPath entry{"judges", std::to_string(count - 1)};
    const auto api = agent_named(base::string_member(configuration.at(entry), "api").value_or(""));
    if (chosen && api == chosen->api) {
      configuration.set(below(entry, "program"), chosen->program.string());
      is_listed = true;
    } else if (api) {
      configuration.erase(entry);
    }
  }
  if (chosen && !is_listed)
    configuration.append({"judges"}, {{"api", base::name_of(chosen->api)}, {"program", chosen->program.string()}});
}

void set_agent_judge(std::vector<gate::Judge>& judges, const std::optional<gate::Judge>& chosen) {
  std::erase_if(judges, [&](const gate::Judge& judge) {
    return gate::is_agent_program(judge.api) && (!chosen || judge.api != chosen->api);
  });
  if (chosen && std::ranges::count(judges, chosen->api, &gate::Judge::api) == 0) judges.push_back(*chosen);
}

}  // namespace proofgate::hooks
