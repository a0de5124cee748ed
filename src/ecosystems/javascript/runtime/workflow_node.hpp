#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace proofgate::ecosystems::javascript {

// The lowest major version of Node that a workflow of GitHub Actions names. `era` stands for names such as lts/*.
std::optional<std::uint32_t> oldest_node_in_workflow(std::string_view workflow, std::uint32_t era);

}  // namespace proofgate::ecosystems::javascript
