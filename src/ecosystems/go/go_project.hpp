#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::go {

std::unique_ptr<Project> read_go_project(source::Tree tree, const Commands& commands);

}  // namespace proofgate::ecosystems::go
