#include "hooks/setup/entries.hpp"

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

void append_hook(Document& settings, const HostLayout& host, const HookEvent& event, const Json& hook) {
  Json item = host.groups_hooks ? Json{{"hooks", Json::array({hook})}} : hook;
  if (!event.matcher.empty()) item["matcher"] = event.matcher;
  const KeyPath list{"hooks", event.name};
  const Json& items = settings.at(list);
  if (items.is_null()) {
    settings.set(list, Json::array({item}));
  } else if (items.is_array()) {
    settings.set(below(list, std::to_string(items.size())), item);
  } else {
    throw base::UsageError(dotted(list) + " must be a list");
  }
}

}  // namespace

void add_hook_entries(Document& settings, const HostLayout& host, const Launch& launch) {
  for (const auto& [name, value] : host.hook_file->frame.items()) {
    if (settings.at({name}).is_null() && !value.empty()) settings.set({name}, value);
  }
  Json hook = host.hook;
  hook["command"] = launch.hook_command(host.name);
  for (const HookEvent& event : host.events) {
    const std::vector<KeyPath> own = own_hooks(settings, host, launch, event.name);
    if (own.size() == 1 && matches_every_tool(settings, own.front(), event)) {
      for (const auto& [name, value] : hook.items()) settings.set(below(own.front(), name), value);
      continue;
    }
    for (const KeyPath& entry : own) erase_entry(settings, entry, *host.hook_file);
    append_hook(settings, host, event, hook);
  }
}

void remove_hook_entries(Document& settings, const HostLayout& host, const Launch& launch) {
  const Json events = settings.at({"hooks"});
  for (const auto& [event, items] : base::members(events)) {
    for (const KeyPath& entry : own_hooks(settings, host, launch, event)) erase_entry(settings, entry, *host.hook_file);
  }
}

void add_server_entry(Document& settings, const HostLayout& host, const Json& entry) {
  const KeyPath path{host.servers_key, k_server_name};
  if (settings.at(path).is_null()) settings.set(path, entry);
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

void remove_server_entry(Document& settings, const HostLayout& host, const HostFile& file) {
  const KeyPath path{host.servers_key, k_server_name};
  if (!settings.at(path).is_null()) erase_entry(settings, path, file);
}

}  // namespace proofgate::hooks
