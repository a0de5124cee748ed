#pragma once

#include "ecosystems/javascript/packages/registry.hpp"
#include "ecosystems/javascript/runtime/node_runtime.hpp"
#include "ecosystems/javascript/skill.hpp"

namespace proofgate::ecosystems::javascript {

struct ToolchainRequest {
  NodeRequirement node;
  const Manager* manager;
  // Unless it is the pinned one, Node's own npm is taken when its major version is at least this one's.
  Package release;
  // What "packageManager" says.
  std::optional<Version> pinned_version;
  // For Berry, whose pin has the hash of its script and not of its package: "ALGORITHM.HEX".
  std::string script_hash;
};

// Node and the package manager of a run. Failures are evidence::Inconclusive.
class Toolchain {
 public:
  // In a sandbox: node, npm, npx and the manager. It comes first in PATH.
  static constexpr const char* k_programs_folder = "/proofgate/bin";
  // node-gyp, unless the project has its own.
  static constexpr const char* k_spare_programs_folder = "/proofgate/spare-bin";
  static constexpr const char* k_node_folder = k_node_mount;
  static constexpr const char* k_bun_program = "/proofgate/manager/bin/bun";

  Toolchain(ToolchainRequest request, const supply::Context& context);

  const Manager& manager() const { return *request_.manager; }
  const std::string& manager_name() const { return manager().name; }
  const std::string& manager_version() const { return manager_version_; }
  std::uint32_t manager_major() const { return Version::parse(manager_version_).value_or(Version{}).major; }
  // Whether the project's authors, going by its pin or its Node, install with such an npm, and we with another.
  bool stands_in_for_npm_before_11() const;
  const Version& node_version() const { return node_.version; }
  // For people.
  std::string describe() const;
  // Pins Node and the manager exactly.
  std::string identity() const;
  // Of that identity and the system under it, in the form "sha256:HEX".
  std::string digest() const;

  // Of the parts that were downloaded.
  void require_whole() const;

  void add_to(sandbox::Layout& layout) const;
  // The names in k_programs_folder.
  std::vector<std::string> program_names() const;
  // In a sandbox: the start of the command line that installs, and the program that nested scripts should call.
  std::vector<std::string> manager_command() const;
  std::string manager_entry_point() const;
  std::string manager_node_program() const;

  // Asked of npm on first use.
  const Registry& registry();

 private:
  bool is_pinned() const {
    return request_.pinned_version && request_.pinned_version == Version::parse(request_.release.version);
  }
  void download_manager();
  void unpack_manager(const fs::path& folder);
  NodeRuntime provide_project_node(const VersionRange& manager_needs) const;

  ToolchainRequest request_;
  const supply::Context& context_;
  std::optional<Registry> registry_;
  NodeRuntime node_;
  // Only when the manager does not run on the project's Node.
  std::optional<NodeRuntime> manager_node_;
  // Absent for Node's own npm.
  std::optional<base::Cache::Entry> manager_;
  Json manager_manifest_;
  std::string manager_version_;
};

}  // namespace proofgate::ecosystems::javascript
