#pragma once

#include "ecosystems/rust/fetching.hpp"
#include "ecosystems/rust/lockfile.hpp"

namespace proofgate::ecosystems::rust {

// Throws evidence::Inconclusive for one that is not on GitHub.
std::vector<supply::GitDependency> git_dependencies_of(const Workspace& workspace,
                                                       const std::optional<Lockfile>& lockfile,
                                                       const source::Tree& tree);

struct Resolution {
  Lockfile lockfile;
  // Whether Cargo left out the versions that were published after the commit's day.
  bool is_dated = false;
};

// Keeps the versions of `start`, where there is one.
Resolution resolve(const Workspace& workspace, const std::optional<Lockfile>& start, const Fetcher& fetcher,
                   std::chrono::sys_seconds commit_time, const Toolchain& toolchain, const supply::Context& context);

// What the project's scripts will ask of Cargo.
struct Compilation {
  std::vector<std::vector<std::string>> builds;
  base::Environment variables;
};

// The lockfile and its crates, compiled as far as they can be with none of the commit's code.
supply::Layer provide_compiled_layer(const Workspace& workspace, const Lockfile& lockfile, const Fetcher& fetcher,
                                     const Compilation& compilation, const Toolchain& toolchain,
                                     const supply::Context& context);

// What Cargo said of dependencies that did not compile there. Empty if all did.
std::string compilation_problem(const supply::Layer& layer);

}  // namespace proofgate::ecosystems::rust
