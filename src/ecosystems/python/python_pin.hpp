#pragma once

#include "ecosystems/python/manifests/manifests.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::python {

// What .python-version names. Else a Python that `requires-python` admits, that the lock has wheels for, and that had
// been out for a while when the commit was made. Throws evidence::Inconclusive if only too old a Python would do.
supply::ToolPin find_python_pin(Manifests& manifests, std::chrono::sys_days commit_day);

}  // namespace proofgate::ecosystems::python
