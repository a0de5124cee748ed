#pragma once

#include "runner/project.hpp"

namespace proofgate::runner::node {

std::unique_ptr<Project> read_node_project(const source::Tree& tree);

}  // namespace proofgate::runner::node
