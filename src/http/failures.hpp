#pragma once

#include "http/problem.hpp"
#include "http/server.hpp"

namespace proofgate::http {

// What the exception that is being handled means to a client.
Problem current_problem();

Problem refusal_problem(Refusal cause, std::size_t limit);

}  // namespace proofgate::http
