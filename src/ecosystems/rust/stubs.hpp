#pragma once

#include "ecosystems/rust/workspace.hpp"

namespace proofgate::ecosystems::rust {

// From paths to content: manifests that have the workspace's dependencies, and sources that do not compile. So no
// build of a stub exists that Cargo could take for the real crate's, whatever the files' times say.
std::map<std::string, std::string> stub_files(const Workspace& workspace, const source::Tree& top);

// The arguments for Cargo that compile the dependencies of each call of Cargo in a shell command.
std::vector<std::vector<std::string>> dependency_builds(const std::string& command);

}  // namespace proofgate::ecosystems::rust
