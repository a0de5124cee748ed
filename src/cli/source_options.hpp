#pragma once

#include "cli/command.hpp"
#include "source/location.hpp"

// How `verify`, `prove` and `inspect` are told which commit and which project.

namespace proofgate::cli {

Option source_option();
Option ref_option();
Option worktree_option();
Option project_option();

// These throw base::UsageError.
source::Location location_of(const Arguments& arguments);
std::optional<std::string> ref_of(const Arguments& arguments);
std::optional<std::chrono::seconds> timeout_of(const Arguments& arguments);

void warn_of_uncommitted_changes();

}  // namespace proofgate::cli
