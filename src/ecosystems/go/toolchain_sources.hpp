#pragma once

#include "supply/tool.hpp"

namespace proofgate::ecosystems::go {

// The module golang.org/toolchain, which the operator's own `go` fetches from their proxies and holds against the
// checksum database. Null unless there is a `go` in PATH.
std::unique_ptr<supply::ToolSource> toolchain_module_source(const supply::Context& context);

// Go's download site, or GO_DOWNLOAD_MIRROR.
std::unique_ptr<supply::ToolSource> official_go_source(const supply::Context& context);

}  // namespace proofgate::ecosystems::go
