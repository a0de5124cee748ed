#pragma once

#include "ecosystems/go/workspace.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::go {

const supply::ToolKind& go_toolchain();

// As Go chooses: the `toolchain` line's version or a later one. Failing that, the `go` line's will do.
supply::ToolPin toolchain_pin(const Workspace& workspace);

// Whether cgo's compiler is among the system's tools.
bool has_c_compiler(const base::Environment& recipe_variables = {});

std::vector<Diagnosis> diagnose_toolchain(const supply::Context& context);

}  // namespace proofgate::ecosystems::go
