#include "hooks/setup/entries.hpp"

#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"

namespace proofgate::hooks {
namespace {

constexpr const char* k_server_name = "proofgate";

// The last first, so that erasing one moves no other.
std::vector<KeyPath> item_paths(const Document& settings, const KeyPath& list) {
  std::vector<KeyPath> paths;
  const Json& items = settings.at(list);
  for (std::size_t index = items.is_array() ? items.size() : 0; index > 0; --index)
    paths.push_back(below(list, std::to_string(index - 1)));
  return paths;
}

std::vector<KeyPath> own_hooks(const Document& settings, const HostLayout& host, const Launch& launch,
                               const std::string& event) {
  std::vector<KeyPath> own;
  for (const KeyPath& item : item_paths(settings, {"hooks", event})) {
    for (const KeyPath& entry :
         host.groups_hooks ? item_paths(settings, below(item, "hooks")) : std::vector<KeyPath>{item}) {
      if (launch.is_hook_command(base::string_member(settings.at(entry), "command").value_or(""), host.name))
        own.push_back(entry);
    }
  }
  return own;
}

// Takes along what held nothing else, but for the file's frame.
void erase_entry(Document& settings, KeyPath path, const HostFile& file) {
  for (; path.size() > 1; path.pop_back()) {
    const Json& parent = settings.at({path.begin(), path.end() - 1});
    const bool is_group = path.back() == "hooks";
    if ((parent.size() > 1 && !is_group) || (path.size() == 2 && file.frame.contains(path.front()))) break;
  }
  settings.erase(path);
}

bool matches_every_tool(const Document& settings, const KeyPath& entry, const HookEvent& event) {
  const Json& matcher = settings.at({"hooks", event.name, entry.at(2), "matcher"});
  return matcher.is_null() || matcher == event.matcher;
}

void add_hook(Document& settings, const HostLayout& host, const Launch& launch, const HookEvent& event,
              const Json& hook) {
  const std::vector<KeyPath> own = own_hooks(settings, host, launch, event.name);
  if (own.size() == 1 && matches_every_tool(settings, own.front(), event)) {
    for (const auto& [name, value] : hook.items()) settings.set(below(own.front(), name), value);
    return;
  }
  for (const KeyPath& entry : own) erase_entry(settings, entry, *host.hook_file);
  Json item = host.groups_hooks ? Json{{"hooks", Json::array({hook})}} : hook;
  if (!event.matcher.empty()) item["matcher"] = event.matcher;
  settings.append({"hooks", event.name}, std::move(item));
}

void set_unless_given(Document& settings, const KeyPath& path, const Json& value) {
  if (settings.at(path).is_null()) settings.set(path, value);
}

// Codex's sandbox lets no command write a receipt, so its agent needs our tools, and `codex exec` cancels those that it
// would have to ask about. It hands a server only the variables that are listed.
void fit_server_to_codex(Document& settings, const KeyPath& entry, const Launch& launch) {
  set_unless_given(settings, below(entry, "default_tools_approval_mode"), "approve");
  const KeyPath timeout = below(entry, "tool_timeout_sec");
  if (settings.at(timeout) < launch.timeout().count()) settings.set(timeout, launch.timeout().count());
  Json passed = settings.at(below(entry, "env_vars"));
  if (!passed.is_null() && !passed.is_array()) throw base::UsageError(dotted(entry) + ".env_vars must be a list");
  for (const std::string& name : launch.judges_variables()) {
    if (!base::contains(passed, Json(name))) passed.push_back(name);
  }
  settings.set(below(entry, "env_vars"), passed);
}

// Gemini CLI withholds each variable that looks secret, unless the entry names it.
void fit_server_to_gemini(Document& settings, const KeyPath& entry, const Launch& launch) {
  for (const std::string& name : launch.judges_variables()) {
    if (gate::is_secret_variable(name)) set_unless_given(settings, below(below(entry, "env"), name), "$" + name);
  }
}

}  // namespace

std::vector<KeyPath> own_hook_entries(const Document& settings, const HostLayout& host, const Launch& launch) {
  std::vector<KeyPath> own;
  for (const auto& [event, items] : base::members(settings.at({"hooks"})))
    std::ranges::move(own_hooks(settings, host, launch, event), std::back_inserter(own));
  return own;
}

void add_hook_entries(Document& settings, const HostLayout& host, const Launch& launch) {
  for (const auto& [name, value] : host.hook_file->frame.items()) {
    if (settings.at({name}).is_null() && !value.empty()) settings.set({name}, value);
  }
  const auto entry_for = [&](const HookEvent& event) {
    const auto timeout = event.name == host.turn_end_event ? launch.turn_end_timeout() : launch.timeout();
    Json hook = host.hook;
    hook["command"] = launch.hook_command(host, timeout);
    if (host.timeout_unit.count() != 0) hook["timeout"] = timeout / host.timeout_unit;
    return hook;
  };
  for (const HookEvent& event : host.guarded_events) {
    Json guarding = entry_for(event);
    guarding.update(host.guarding);
    add_hook(settings, host, launch, event, guarding);
  }
  for (const HookEvent& event : host.observed_events) add_hook(settings, host, launch, event, entry_for(event));
}

void remove_hook_entries(Document& settings, const HostLayout& host, const Launch& launch) {
  for (const KeyPath& entry : own_hook_entries(settings, host, launch)) erase_entry(settings, entry, *host.hook_file);
}

bool has_server_entry(const Document& settings, const HostLayout& host) {
  return !settings.at({host.servers_key, k_server_name}).is_null();
}

void add_server_command(Document& settings, const HostLayout& host, const Json& entry) {
  const KeyPath path{host.servers_key, k_server_name};
  set_unless_given(settings, path, entry);
  for (const char* name : {"command", "args"}) settings.set(below(path, name), entry.at(name));
  for (const char* name : k_home_variables) {
    const KeyPath variable = below(below(path, "env"), name);
    if (const Json& value = base::member(base::member(entry, "env"), name); value.is_null()) {
      settings.erase(variable);
    } else {
      settings.set(variable, value);
    }
  }
}

void add_server_entry(Document& settings, const HostLayout& host, const Launch& launch) {
  add_server_command(settings, host, launch.server());
  if (host.name == "codex") fit_server_to_codex(settings, {host.servers_key, k_server_name}, launch);
  if (host.name == "gemini") fit_server_to_gemini(settings, {host.servers_key, k_server_name}, launch);
}

void remove_server_entry(Document& settings, const HostLayout& host, const HostFile& file) {
  if (has_server_entry(settings, host)) erase_entry(settings, {host.servers_key, k_server_name}, file);
}

}  // namespace proofgate::hooks
