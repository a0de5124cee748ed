#include "base/text.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/actions/calls.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// The arguments, out of their wrapper if they have one.
const std::vector<Argument>& unwrapped(const std::vector<Argument>& arguments) {
  const bool wrapped = arguments.size() == 1 && !arguments[0].members.empty() &&
                       !arguments[0].members[0].name.empty() && FieldName(arguments[0].name).field == Field::plain;
  return wrapped ? unwrapped(arguments[0].members) : arguments;
}

bool runs_scripts(const Call& call) {
  const std::string words = spaced(call.tool);
  return std::ranges::all_of(base::split(words, ' '), [](auto word) { return base::contains(facts("runners"), word); });
}

bool is_script(const Argument& argument) {
  return argument.type == Argument::Type::text &&
         (argument.name.empty() || base::contains(facts("field_script"), argument.name));
}

// `run_command("ls")` and `db.execute("SELECT 1")` do what their text does.
std::optional<Effects> script_call_effects(const Call& call, Language language) {
  if (!runs_scripts(call)) return std::nullopt;
  const std::string words = spaced(call.tool);
  Call rest{.tool = "run", .arguments = unwrapped(call.arguments)};
  const auto script = std::ranges::find_if(rest.arguments, is_script);
  if (script == rest.arguments.end() || has_invisible(script->text)) return Effects{unknown_effect(call.tool)};
  const bool sql =
      looks_like_sql(script->text) || words.contains("sql") || words.contains("query") || words.contains("db");
  Effects effects = sql ? sql_effects(script->text) : shell_effects(script->text);
  rest.arguments.erase(script);
  std::erase_if(rest.arguments, [](const Argument& argument) { return argument.name == "description"; });
  const Terms others = tool_effect(rest, language).terms;
  for (Effect& effect : effects) append_phrase(effect.terms, others);
  return effects;
}

}  // namespace

std::optional<std::string> sole_script(const Call& call) {
  const std::vector<Argument>& arguments = unwrapped(call.arguments);
  if (!runs_scripts(call) || arguments.size() != 1 || !is_script(arguments[0])) return std::nullopt;
  return arguments[0].text;
}

Effects call_effects(const Call& call, Language language) {
  if (auto effects = script_call_effects(call, language)) return *effects;
  return {tool_effect(call, language)};
}

}  // namespace proofgate::gate::rules
