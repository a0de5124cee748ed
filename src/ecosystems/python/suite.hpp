#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::python {

// With the test settings inside other files as PATH#NAME, and the versions of pytest and its plugins.
evidence::TestSuite read_python_test_suite(const source::Tree& tree, const Commands& commands);

// Gives the tree's pyproject.toml, setup.cfg and tox.ini files the other's test settings. The graft's paths are from
// the commit's top.
void add_settings_to_graft(const source::Tree& tree, const source::Tree& other, TestGraft& graft);

}  // namespace proofgate::ecosystems::python
