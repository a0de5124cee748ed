#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::python {

std::unique_ptr<Project> read_python_project(source::Tree tree, const Commands& commands);

}  // namespace proofgate::ecosystems::python
