#pragma once

#include "ecosystems/go/workspace.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::go {

// Where sandboxes see the toolchain.
constexpr const char* k_go_folder = "/proofgate/go";

// As Go chooses: the `toolchain` line's version or a later one. Failing that, the `go` line's will do.
supply::ToolPin toolchain_pin(const Workspace& workspace);

// A present one that fits. Else a download, from the series that the pin names: a later one has new checks in vet.
supply::Tool provide_go(const Workspace& workspace, const supply::Context& context);

// Whether cgo's compiler is among the system's tools.
bool has_c_compiler(const base::Environment& recipe_variables = {});

std::vector<Diagnosis> diagnose_toolchain(const supply::Context& context);

}  // namespace proofgate::ecosystems::go
