#pragma once

#include "ecosystems/rust/workspace.hpp"

// What becomes of a repository's own Cargo configuration.

namespace proofgate::ecosystems::rust {

// Those that start a program in the place of the compiler or of a test, or send Cargo to another source. Each as
// "KEY in FILE".
std::vector<std::string> dropped_settings(const Workspace& workspace);

// From each file's path to its text with only these tables, less the dropped settings.
std::map<std::string, std::string> settings_with_only(const Workspace& workspace,
                                                      const std::vector<std::string>& tables);

// Variables outrank files, even those that a build script writes.
base::Environment overriding_variables(const Workspace& workspace);

// Without what would send Cargo to a source that is not there, or pass off a committed build as this commit's.
CheckoutChanges checkout_changes(const Workspace& workspace, const source::Tree& top);

}  // namespace proofgate::ecosystems::rust
