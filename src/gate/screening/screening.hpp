#pragma once

#include <map>

#include "base/json.hpp"
#include "gate/screening/workplace.hpp"

// Screening sorts an agent's tool calls: it finds the few steps that the gate has to judge among the many that are
// everyday work. It knows nothing of the mandate or the policy. hazards.txt has its data.

namespace proofgate::gate {

// What a step sends out into the world, as far as the command's text shows it.
struct Shipment {
  // A package is the tree with the git-ignored files that its manifest takes in.
  enum class Kind { tree, package, push, release };

  Kind kind = Kind::tree;
  // Nothing when it is on another machine, is computed by the script, or is an archive made earlier.
  std::optional<fs::path> folder;
  // Of a push: as written, and empty for git's default. Of a release: the tag, then the target if one is given.
  std::vector<std::string> refspecs;
  std::string remote;
  bool follows_tags = false;

  // What earlier parts of the same command do, which git does not show yet.
  struct Prelude {
    // A command that makes or moves commits.
    std::string commits;
    // A command that writes to the working tree.
    std::string edits;
    // A command that might do either.
    std::string doubtful;
    std::string switched_to;
    // New branches and tags by their full names, with the revision that each starts from.
    std::map<std::string, std::string> new_refs;
  };
  Prelude prelude;
};

struct Step {
  // A routine step, such as pushing a feature branch, passes unless the user forbade it. A grave one needs a request.
  enum class Weight { routine, unrecognised, grave };

  Weight weight = Weight::grave;
  // Senses of the rules' vocabulary. Empty when it is not known what the step does.
  std::string verb;
  // One command without its wrappers, or a tool call.
  std::string action;
  bool is_command = true;
  // The command as the agent wrote it, such as the npm script that leads to the action.
  std::string typed;
  std::optional<Shipment> shipment;
};

struct FileUse {
  enum class Access { read, may_write, write, remove };

  // Absolute, with links followed.
  fs::path path;
  Access access;
  // All that lies below it too.
  bool recursive = false;
};

struct Screening {
  std::vector<Step> steps;
  std::vector<FileUse> files;
  // A command that changes Proofgate's own set-up, or speaks to it in the host's name.
  std::string administers;
};

struct ToolCall {
  // A server's tool is named without its server.
  enum class Kind { shell, read_files, search_files, write_files, server_tool, harmless };

  Kind kind = Kind::server_tool;
  std::string tool;
  Json arguments = Json::object();
  // Of a shell call.
  std::string script;
  // Of a call on files.
  std::vector<std::string> paths;
};

// A tool that does not say that it only reads is a step, and with `every_change` a grave one.
Screening screen(const ToolCall& call, const Workplace& workplace, bool every_change = false);

}  // namespace proofgate::gate
