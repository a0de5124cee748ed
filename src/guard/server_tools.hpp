#pragma once

#include "guard/screening.hpp"

namespace proofgate::guard {

struct ServerCall {
  shell::Effect effect;
  // Commands among its arguments.
  std::vector<std::string> scripts;
};

// By its name and its arguments: a server's own description of a tool proves nothing.
ServerCall read_server_call(const ToolCall& call, const Workplace& workplace, Scrutiny scrutiny);

}  // namespace proofgate::guard
