#pragma once

#include <string>
#include <vector>

namespace proofgate::ecosystems::python {

// Whether a release, such as {3, 12, 1}, meets specifiers as in `requires-python`, or Poetry's constraints.
bool admits(std::string_view constraint, const std::vector<int>& release);

// One of Poetry's constraints, such as ^1.2, as standard specifiers. Those have no "or", so the last alternative
// stands.
std::string standard_specifiers(std::string_view constraint);

// The same constraint on Python as an environment marker. Empty if it admits all.
std::string python_marker(std::string_view constraint);

}  // namespace proofgate::ecosystems::python
