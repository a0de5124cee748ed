#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

std::unique_ptr<Project> read_node_project(const source::Tree& tree);

}  // namespace proofgate::ecosystems::javascript
