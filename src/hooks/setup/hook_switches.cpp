#include "hooks/setup/hook_switches.hpp"

#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "hooks/setup/entries.hpp"
#include "hooks/setup/settings_file.hpp"

namespace proofgate::hooks {
namespace {

struct HookSwitch {
  KeyPath setting;
  // The value that switches off, or an item of the list that does.
  Json off;
};

// The host's settings from the weakest to the strongest, and the switches in them.
struct Switchboard {
  std::vector<HostFile> files;
  std::vector<HookSwitch> switches;
};

// A file that cannot be read here is the host's to complain about.
Document readable_settings(const HostFile& file) {
  try {
    return {*file.syntax, SettingsFile(file.path).text()};
  } catch (const std::runtime_error&) {
    return {*file.syntax, ""};
  }
}

// Codex keeps what the user said of an entry in config.toml, under the entry's place, with a hash of the entry.
struct CodexTrust {
  KeyPath state;
  std::string hash;
};

CodexTrust codex_trust(const HostLayout& host, const Document& hooks, const KeyPath& entry) {
  std::string event = entry.at(1);
  RE2::GlobalReplace(&event, "([a-z])([A-Z])", R"(\1_\2)");
  event = base::ascii_lower(event);
  Json handler = hooks.at(entry);
  handler.emplace("async", false);
  Json identity{{"event_name", event}, {"hooks", Json::array({handler})}};
  const Json& matcher = hooks.at({"hooks", entry.at(1), entry.at(2), "matcher"});
  if (!matcher.is_null()) identity["matcher"] = matcher;
  return {
      {"hooks", "state", fmt::format("{}:{}:{}:{}", host.hook_file->path.string(), event, entry.at(2), entry.back())},
      "sha256:" + base::sha256_hex(base::dump_json(identity))};
}

Switchboard switchboard_of(const HostLayout& host, const Document& hooks, const Launch& launch) {
  const fs::path here = fs::current_path();
  if (host.name == "claude-code") {
    return {{*host.hook_file,
             {here / ".claude/settings.json"},
             {here / ".claude/settings.local.json"},
             {"/etc/claude-code/managed-settings.json"}},
            {{{"disableAllHooks"}, true}, {{"allowManagedHooksOnly"}, true}}};
  }
  Switchboard board;
  if (host.name == "gemini") {
    board = {{*host.hook_file,
              {here / ".gemini/settings.json", &k_json_with_comments},
              {"/etc/gemini-cli/settings.json", &k_json_with_comments}},
             {{{"hooksConfig", "enabled"}, false},
              {{"hooksConfig", "disabled"}, launch.hook_command(host, launch.timeout())},
              {{"hooksConfig", "disabled"}, launch.hook_command(host, launch.turn_end_timeout())}}};
  } else if (host.name == "codex") {
    board = {
        {host.server_files.front(), {here / ".codex/config.toml", &k_toml}, {"/etc/codex/requirements.toml", &k_toml}},
        {{{"features", "hooks"}, false}, {{"features", "codex_hooks"}, false}, {{"allow_managed_hooks_only"}, true}}};
    for (const KeyPath& entry : own_hook_entries(hooks, host, launch))
      board.switches.push_back({below(codex_trust(host, hooks, entry).state, "enabled"), false});
  }
  return board;
}

}  // namespace

std::vector<std::string> hooks_switched_off(const HostLayout& host, const Document& hooks, const Launch& launch) {
  const auto [files, switches] = switchboard_of(host, hooks, launch);
  std::map<KeyPath, std::string> reasons;
  for (const HostFile& file : files) {
    const Document settings = readable_settings(file);
    for (const auto& [setting, off] : switches) {
      const Json& value = settings.at(setting);
      if (value.is_boolean()) reasons.erase(setting);
      // A value that is no list has itself as its only item.
      if (value.is_null() || !base::contains(value, off)) continue;
      reasons[setting] = fmt::format("The hook will not run while {} has {} = {}.", file.path.string(), dotted(setting),
                                     base::dump_json(value));
    }
  }
  std::vector<std::string> sentences;
  sentences.reserve(reasons.size());
  for (auto& [setting, reason] : reasons) sentences.push_back(std::move(reason));
  return sentences;
}

bool awaits_trust(const HostLayout& host, const Document& hooks, const Launch& launch) {
  if (host.name != "codex") return false;
  const Document settings = readable_settings(host.server_files.front());
  return std::ranges::any_of(own_hook_entries(hooks, host, launch), [&](const KeyPath& entry) {
    const CodexTrust trust = codex_trust(host, hooks, entry);
    return settings.at(below(trust.state, "trusted_hash")) != trust.hash;
  });
}

}  // namespace proofgate::hooks
