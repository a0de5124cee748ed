#pragma once

#include "shell/interpreter.hpp"

namespace proofgate::shell {

// What a task of the folder's Taskfile runs, with the tasks that it needs or calls. Empty if there is no such task.
std::string taskfile_script(Interpreter& interpreter, const std::string& task, const Site& site);

}  // namespace proofgate::shell
