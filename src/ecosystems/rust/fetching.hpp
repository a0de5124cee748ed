#pragma once

#include "ecosystems/rust/operator_settings.hpp"
#include "ecosystems/rust/toolchain.hpp"
#include "supply/git_dependencies.hpp"
#include "supply/layer.hpp"

namespace proofgate::ecosystems::rust {

// Runs Cargo on a workspace's stubs, with the operator's registries behind the gateway.
class Fetcher {
 public:
  // Throws evidence::Inconclusive for dependencies that no registry of the operator's has.
  Fetcher(const Workspace& workspace, const source::Tree& top, const Toolchain& toolchain, supply::GitDependencies& git,
          const supply::Context& context);

  // All that its jobs see, for a layer's key.
  Json inputs() const;
  // Those that it writes below the work folder.
  const std::map<std::string, std::string>& files() const { return files_; }
  void prepare(supply::LayerDraft& draft) const;
  sandbox::Captured fetch(supply::LayerDraft& draft, std::vector<std::string> arguments,
                          base::Environment variables = {}) const;

 private:
  std::string default_index() const;

  std::string folder_;
  const Toolchain& toolchain_;
  supply::GitDependencies& git_;
  const supply::Context& context_;
  std::map<std::string, std::string> files_;
  OperatorSettings operator_;
};

// Of a path from the commit's top.
std::string in_work_folder(std::string_view path);

}  // namespace proofgate::ecosystems::rust
