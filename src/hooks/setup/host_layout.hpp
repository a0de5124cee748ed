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
  std::vector<HookEvent> events;
  // An entry, without its command.
  Json hook;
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
