#pragma once

#include "base/files.hpp"
#include "hooks/setup/syntax.hpp"

namespace proofgate::hooks {

struct HostFile {
  fs::path path;
  const Syntax* syntax = &k_json;
  // Members that the host expects there even when they are empty.
  Json frame = Json::object();
};

struct HookEvent {
  std::string name;
  // What matches every tool, on a host that groups its hooks.
  std::string matcher;
};

// Where an agent host keeps the user's hooks and MCP servers, and in which shape.
struct HostLayout {
  std::string name;
  std::optional<HostFile> hook_file;
  // Those at which the hook can refuse a prompt or a call, and those that only tell it what happened.
  std::vector<HookEvent> guarded_events;
  std::vector<HookEvent> observed_events;
  // That of them at which the hook waits for the turn's proof.
  std::string turn_end_event = "Stop";
  // An entry, without its command and time-out.
  Json hook = Json::object();
  // What a guarded event's entry has besides. At the end of a turn, to fail closed would keep the agent going.
  Json guarding = Json::object();
  // What an entry's `timeout` counts. Zero when there is none.
  std::chrono::milliseconds timeout_unit = std::chrono::seconds(1);
  // Whether entries stand in groups: {"matcher": ..., "hooks": [ENTRY]}.
  bool groups_hooks = false;
  // None for a host that does not run on Linux.
  std::vector<HostFile> server_files;
  std::string servers_key = "mcpServers";
  // What the user has to do, or know, afterwards.
  std::string next_step;
};

std::vector<std::string> setup_hosts();

// Throws base::UsageError.
HostLayout host_layout(std::string_view name);

}  // namespace proofgate::hooks
