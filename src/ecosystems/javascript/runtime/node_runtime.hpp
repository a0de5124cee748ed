#pragma once

#include "ecosystems/javascript/runtime/node_release.hpp"
#include "supply/context.hpp"

namespace proofgate::ecosystems::javascript {

// A Node installation with its headers and its npm.
struct NodeRuntime {
  Version version;
  fs::path prefix;
  // Text that pins exactly what runs.
  std::string identity;
  // Absent for one that the operator installed.
  std::shared_ptr<base::Cache::Entry> downloaded;

  std::optional<Version> npm_version() const;
  // Makes it visible at `folder` in a sandbox.
  void mount(const std::string& folder, sandbox::Layout& layout) const;
};

constexpr const char* k_node_mount = "/proofgate/node";
constexpr const char* k_npm_folder = "lib/node_modules/npm";

// What node-gyp needs of the system.
constexpr std::array k_addon_tools{"make", "g++", "python3"};

// The first that suits of: Node in PATH or under nvm, one that was downloaded before, a new download.
// Throws evidence::Inconclusive.
NodeRuntime provide_node(const NodeRequirement& requirement, const supply::Context& context);

// Those that the operator installed and that run in the sandbox, then those that were downloaded.
std::vector<NodeRuntime> present_nodes(const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
