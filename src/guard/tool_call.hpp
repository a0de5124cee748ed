#pragma once

#include "base/json.hpp"
#include "shell/effect.hpp"

namespace proofgate::guard {

// A call that an agent is about to make, in no host's terms.
struct ToolCall {
  // `files` is one of the host's own tools for reading and editing.
  enum class Kind { shell, files, server_tool, harmless };

  Kind kind = Kind::server_tool;
  // Without its server.
  std::string tool;
  std::string server;
  Json arguments = Json::object();
  std::string script;
  // With paths as the agent gave them.
  std::vector<shell::FileUse> files;
  // What an edit takes out, with nothing in its place.
  std::string cut_text;
};

// For people and judges. What a file is to hold is cut short.
std::string text_of(const ToolCall& call);

}  // namespace proofgate::guard
