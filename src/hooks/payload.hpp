#pragma once

#include "base/json.hpp"

namespace proofgate::hooks {

struct Payload {
  // Of one that cannot be read, no more than the name of its event.
  Json json;
  // Why it cannot be read.
  std::string fault;
};

// Reads all of standard input.
Payload read_payload();

}  // namespace proofgate::hooks
