#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

std::unique_ptr<Project> read_node_project(source::Tree tree, const Commands& commands);

}  // namespace proofgate::ecosystems::javascript
