#pragma once

#include "base/deadline.hpp"
#include "base/json.hpp"

namespace proofgate::app {

// A call to a verification server that is safe to repeat.
struct RemoteCall {
  std::string url;
  // Null sends a GET.
  Json body;
  std::optional<std::string> idempotency_key;
};

// The answer's text, or nothing for a 404. Waits while the server has no room, and rides out a restart.
// Throws base::Error for any other status, and what the deadline throws.
std::optional<std::string> call_server(const RemoteCall& call, const base::Deadline& deadline);

}  // namespace proofgate::app
