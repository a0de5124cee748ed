#pragma once

#include "shell/effects.hpp"

namespace proofgate::ecosystems::python {

// What the nearest project on disk gives the runner to do for the task. It knows poe, taskipy's `task`, pdm, hatch,
// pipenv, rye and tox.
std::vector<shell::TaskScript> task_scripts(const std::string& folder, std::string_view runner,
                                            const std::string& task);

}  // namespace proofgate::ecosystems::python
