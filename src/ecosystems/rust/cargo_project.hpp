#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::rust {

std::unique_ptr<Project> open_cargo_project(const Ecosystem& ecosystem, source::Tree tree, const Commands& commands);

}  // namespace proofgate::ecosystems::rust
