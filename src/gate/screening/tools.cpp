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

void Screener::server_tool(const ToolCall& call, bool every_change) {
  if (is_among("own_tools", call.tool)) return;
  // The name alone, so that long arguments cannot hide the verb; then with those that can change it.
  ToolCall brief{.tool = call.tool};
  for (const auto& [name, value] : base::members(call.arguments)) {
    if (value.is_number() || (value.is_string() && value.get_ref<const std::string&>().size() <= 64))
      brief.arguments[name] = value;
  }
  const rules::Effect effect = rules::read_action(call_text(brief), rules::Language::english).effects[0];
  const std::string_view deed = named_deed(call.tool);
  const bool is_view =
      effect.verb.empty() && is_among("views", base::split(base::ascii_lower(rules::spaced(call.tool)), ' ').back());
  const bool only_looks = (effect.verb.only_looks() || is_view) && (deed.empty() || deed == k_no_deed) &&
                          !rules::has(effect.terms, rules::Kind::alarm);

  const std::size_t before = result_.steps.size();
  bool runs_script = false;
  bool has_query = false;
  bool destroys = false;
  auto visit = [&](const std::string& name, const std::string& text) {
    if (name == "command" || name == "cmd" || name == "script" || name == "command line") {
      runs_script = true;
      script(text, {workplace_.folder}, {});
    } else if (name == "sql" || name == "query" || name == "statement") {
      has_query = has_query || rules::looks_like_sql(text);
      destroys = destroys || ((rules::looks_like_sql(text) || !only_looks) && rules::destroys_data(text));
    }
    if (!text.contains('\n') && !is_among("field", name, "text"))
      use({workplace_.folder}, {text.starts_with("file://") ? text.substr(7) : text},
          only_looks ? FileUse::Access::read : FileUse::Access::write);
  };
  each_text(call.arguments, "", visit);

  const bool is_named_grave = !deed.empty() && deed != k_no_deed && deed != "create";
  const bool is_grave = destroys || is_named_grave || (!only_looks && effect.verb.impact() >= rules::Impact::spend);
  const bool is_understood = only_looks || (!effect.verb.empty() && !every_change) || (has_query && !every_change) ||
                             (runs_script && result_.steps.size() > before);
  if (!is_grave && is_understood) return;
  Step step{.weight = is_grave || every_change ? Step::Weight::grave : Step::Weight::unrecognised,
            .verb = destroys                                                        ? "delete"
                    : is_named_grave && effect.verb.impact() < rules::Impact::spend ? std::string(deed)
                                                                                    : "",
            .action = call_text(with_short_paths(call, workplace_.folder)),
            .is_command = false};
  if (read_shipping_talk(call_text(brief), {}).ships_software) step.shipment = Shipment{.folder = workplace_.folder};
  result_.steps.push_back(std::move(step));
}

}  // namespace proofgate::gate
