#pragma once

#include "ecosystems/rust/workspace.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::rust {

constexpr const char* k_toolchain_folder = "/proofgate/rust";

// As sandboxes see it.
std::string toolchain_program(std::string_view name);

// What a workspace asks for.
struct ToolchainRequest {
  // As rust-toolchain.toml has it, less the platform. Empty without one.
  std::string channel;
  // The highest of each rust-version, and of what its editions and its lockfile need.
  supply::ToolVersion minimum;
  // For people.
  std::string origin;
};

ToolchainRequest toolchain_request(const Workspace& workspace, std::int64_t lockfile_version);

struct Toolchain {
  // The tool points to it.
  std::shared_ptr<const supply::ToolKind> kind;
  supply::Tool tool;
  // As in "Rust 1.97.0 (nightly)".
  std::string description;
  // What the toolchain's file asks for and does not get.
  std::vector<std::string> dropped_settings;

  bool is_at_least(int minor) const { return tool.version >= supply::ToolVersion{{1, minor}}; }
  // PATH, and where Cargo keeps what it fetched.
  static base::Environment variables();
};

// Throws evidence::Inconclusive.
Toolchain provide_toolchain(const ToolchainRequest& request, const supply::Context& context);

std::vector<Diagnosis> diagnose_toolchains(const supply::Context& context);

}  // namespace proofgate::ecosystems::rust
