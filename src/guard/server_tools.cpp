#include "guard/server_tools.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/language/words.hpp"
#include "guard/shipping_talk.hpp"

namespace proofgate::guard {
namespace {

namespace rules = gate::rules;
using Use = shell::FileUse::Kind;
using shell::is_listed;
using shell::Reach;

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

// Without long arguments, which could hide the verb, and ticket numbers, whose prefix could pass for one.
std::string brief_call_text(const ToolCall& call) {
  static const RE2 ticket(R"([A-Z]+-\d+)");
  const auto is_brief = [](const std::string& text) { return text.size() <= 64 && !RE2::FullMatch(text, ticket); };
  ToolCall brief{.tool = call.tool};
  for (const auto& [name, value] : base::members(call.arguments)) {
    if (value.is_number() || (value.is_string() && is_brief(value.get_ref<const std::string&>())))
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

struct Arguments {
  std::vector<std::string> scripts;
  // What its statements do; empty if it has none.
  std::string_view sql_verb;
  std::vector<std::string> paths;
  // It names a file of the project by its whole path, so the server works on this machine's files.
  bool is_local = false;
};

Arguments read_arguments(const ToolCall& call, bool only_looks, const Workplace& workplace) {
  Arguments found;
  auto visit = [&](const std::string& name, const std::string& text) {
    if (is_listed("script_fields", name)) {
      found.scripts.push_back(text);
    } else if (is_listed("query_fields", name) && (name == "sql" || !only_looks || rules::looks_like_sql(text))) {
      const std::string_view verb = shell::verb_of_sql(text);
      if (found.sql_verb != "delete" && (verb != "read" || found.sql_verb.empty())) found.sql_verb = verb;
    } else if (!text.empty() && !text.contains('\n') && !base::contains(rules::facts("field", "text"), name)) {
      found.paths.push_back(text.starts_with("file://") ? text.substr(7) : text);
      found.is_local = found.is_local || found.paths.back().starts_with(workplace.project.native() + "/");
    }
  };
  each_text(call.arguments, "", visit);
  return found;
}

// What the tool's name says, by the table's words and then by the gate's.
struct ToolName {
  explicit ToolName(const ToolCall& call) : verb(shell::verb_in_name(call.tool)) {
    const rules::Effect effect = rules::read_action(brief_call_text(call), rules::Language::english).effects[0];
    const bool is_view =
        is_listed("viewing_tools", base::split(base::ascii_lower(rules::spaced(call.tool)), ' ').back());
    const bool is_named_grave = is_listed("grave_verbs", verb);
    const bool may_look = verb.empty() || verb == "read" || verb == "work";
    only_looks = may_look && (effect.verb.empty() ? verb == "read" || is_view : effect.verb.only_looks()) &&
                 !rules::has(effect.terms, rules::Kind::alarm);
    is_grave = !only_looks && (is_named_grave || effect.verb.impact() >= rules::Impact::spend);
    changes = !only_looks && (!may_look || (!effect.verb.empty() && effect.verb.impact() != rules::Impact::work));
    runs = verb == "run";
    // The gate reads the verb itself where it can.
    if (!is_named_grave || effect.verb.impact() >= rules::Impact::spend) verb = {};
  }

  std::string_view verb;
  bool only_looks;
  bool is_grave;
  bool changes;
  bool runs;
};

Reach reach_of(const ToolName& name, const Arguments& arguments, Scrutiny scrutiny) {
  if (name.is_grave || arguments.sql_verb == "delete") return Reach::grave;
  if (arguments.sql_verb == "read" || (name.only_looks && arguments.sql_verb.empty())) return Reach::reads;
  if (scrutiny == Scrutiny::every_change) return Reach::grave;
  // Its commands are steps of their own, but they may run on another machine.
  if (!arguments.scripts.empty() && (name.runs || !name.changes)) return Reach::opaque;
  if (!name.changes && arguments.sql_verb.empty()) return Reach::unrecognised;
  return scrutiny == Scrutiny::lenient || arguments.is_local ? Reach::works : Reach::grave;
}

// GitHub's server calls it merge_pull_request, and gateways put a prefix before that.
std::optional<shell::Shipment> merge_by(const ToolCall& call) {
  static const RE2 merging(R"((?:^| )merge (?:a )?(?:pull request|pr)$|(?:^| )(?:pull requests?|pulls|pr) merge$)");
  std::string name = base::ascii_lower(rules::spaced(call.tool));
  std::ranges::replace_if(name, [](char letter) { return std::string_view("-_/.").contains(letter); }, ' ');
  if (!RE2::PartialMatch(name, merging)) return std::nullopt;
  const auto argument = [&](const char* key) {
    const Json& value = base::member(call.arguments, key);
    return value.is_number_integer() ? value.dump() : base::string_member(call.arguments, key).value_or("");
  };
  // Servers differ in the spelling, so with both it is not known which one counts.
  const std::string number = argument("pullNumber") + argument("pull_number");
  const bool is_clear = base::parse_number<unsigned>(number) &&
                        call.arguments.contains("pullNumber") != call.arguments.contains("pull_number");
  // An expected head is not taken at its word, since older servers drop it.
  return shell::Shipment{.kind = shell::Shipment::Kind::merge,
                         .refspecs = {is_clear ? number : "$"},
                         .remote = argument("owner") + "/" + argument("repo")};
}

}  // namespace

ServerCall read_server_call(const ToolCall& call, const Workplace& workplace, Scrutiny scrutiny) {
  if (is_listed("own_tools", call.tool)) return {{.reach = Reach::reads}};
  const ToolName name(call);
  Arguments arguments = read_arguments(call, name.only_looks, workplace);
  shell::Effect effect{.reach = reach_of(name, arguments, scrutiny),
                       .verb = std::string(arguments.sql_verb == "delete" ? "delete" : name.verb),
                       .name = call.tool,
                       .text = call_text(with_short_paths(call, workplace.folder))};
  const auto content = base::string_member(call.arguments, "content");
  const bool replaces = arguments.is_local && content && scrutiny == Scrutiny::known_changes;
  for (std::string& path : arguments.paths) {
    const Use use = name.only_looks       ? Use::read
                    : !arguments.is_local ? Use::mention
                    : replaces            ? Use::replace
                                          : Use::edit;
    effect.files.push_back({.kind = use, .path = {std::move(path)}, .content = content});
  }
  if (effect.reach == Reach::grave && read_shipping_talk(brief_call_text(call), {}).ships_software)
    effect.shipment = {.folder = {workplace.folder}};
  if (auto merge = merge_by(call)) {
    effect.reach = Reach::grave;
    effect.shipment = std::move(merge);
  }
  return {std::move(effect), std::move(arguments.scripts)};
}

}  // namespace proofgate::guard
