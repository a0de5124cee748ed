#include "base/text.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/actions/sql.hpp"
#include "gate/rules/language/words.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"
#include "gate/screening/shipping_talk.hpp"

namespace proofgate::gate {
namespace {

// Calls `visit(name, text)` for every string, under the name of the member that holds it.
template <typename Visit>
void each_text(const Json& value, const std::string& name, Visit& visit) {
  if (value.is_string()) visit(name, value.get_ref<const std::string&>());
  if (value.is_array()) {
    for (const Json& item : value) each_text(item, name, visit);
  }
  for (const auto& [key, member] : base::members(value))
    each_text(member, base::ascii_lower(rules::spaced(key)), visit);
}

// The rules read `send_email`, and not `send-email` or `gmail/send_email`.
std::string call_text(const ToolCall& call) {
  std::string name = call.tool;
  std::ranges::replace_if(name, [](char letter) { return letter == '-' || letter == ' ' || letter == '/'; }, '_');
  return name + "(" + base::dump_json(call.arguments) + ")";
}

// Without its long arguments, so that they cannot hide the verb.
std::string brief_call_text(const ToolCall& call) {
  ToolCall brief{.tool = call.tool};
  for (const auto& [name, value] : base::members(call.arguments)) {
    if (value.is_number() || (value.is_string() && value.get_ref<const std::string&>().size() <= 64))
      brief.arguments[name] = value;
  }
  return call_text(brief);
}

// Users name files from where they are.
ToolCall with_short_paths(ToolCall call, const fs::path& folder) {
  const std::string prefix = folder.string() + "/";
  for (Json& value : call.arguments) {
    if (value.is_string() && value.get_ref<const std::string&>().starts_with(prefix))
      value = value.get<std::string>().substr(prefix.size());
  }
  return call;
}

}  // namespace

Screener::ToolArguments Screener::tool_arguments(const ToolCall& call, bool only_looks) {
  ToolArguments found;
  auto visit = [&](const std::string& name, const std::string& text) {
    if (is_among("script_fields", name)) {
      const std::size_t before = result_.steps.size();
      script(text, {workplace_.folder}, {});
      found.has_steps = found.has_steps || result_.steps.size() > before;
    } else if (is_among("query_fields", name)) {
      found.has_query = found.has_query || rules::looks_like_sql(text);
      found.destroys = found.destroys || ((rules::looks_like_sql(text) || !only_looks) && rules::destroys_data(text));
    }
    if (!text.contains('\n') && !is_among("field", name, "text"))
      use({workplace_.folder}, {text.starts_with("file://") ? text.substr(7) : text},
          only_looks ? FileUse::Access::read : FileUse::Access::write);
  };
  each_text(call.arguments, "", visit);
  return found;
}

void Screener::server_tool(const ToolCall& call, bool every_change) {
  if (is_among("own_tools", call.tool)) return;
  const std::string brief = brief_call_text(call);
  const rules::Effect effect = rules::read_action(brief, rules::Language::english).effects[0];
  const std::string_view deed = named_deed(call.tool);
  const bool is_view =
      effect.verb.empty() && is_among("views", base::split(base::ascii_lower(rules::spaced(call.tool)), ' ').back());
  const bool is_named_harmless = deed.empty() || deed == k_no_deed;
  const bool only_looks =
      (effect.verb.only_looks() || is_view) && is_named_harmless && !rules::has(effect.terms, rules::Kind::alarm);
  const ToolArguments arguments = tool_arguments(call, only_looks);

  const bool has_grave_verb = effect.verb.impact() >= rules::Impact::spend;
  const bool is_grave = arguments.destroys || !is_named_harmless || (!only_looks && has_grave_verb);
  const bool is_known = !effect.verb.empty() || arguments.has_query;
  if (!is_grave && (only_looks || arguments.has_steps || (is_known && !every_change))) return;
  Step step{.weight = is_grave || every_change ? Step::Weight::grave : Step::Weight::unrecognised,
            .action = call_text(with_short_paths(call, workplace_.folder)),
            .is_command = false};
  if (!is_named_harmless && !has_grave_verb) step.verb = deed;
  if (arguments.destroys) step.verb = "delete";
  if (read_shipping_talk(brief, {}).ships_software) step.shipment = Shipment{.folder = workplace_.folder};
  result_.steps.push_back(std::move(step));
}

}  // namespace proofgate::gate
