#pragma once

#include "supply/tool.hpp"

namespace proofgate::ecosystems::javascript {

// The official distribution, or the mirror that NODEJS_ORG_MIRROR names.
std::unique_ptr<supply::ToolSource> official_node_source(const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
