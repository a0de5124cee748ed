#pragma once

#include "base/deadline.hpp"
#include "gate/judges/prompt.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Asks a server that speaks OpenAI's or Anthropic's API. The reply is not yet checked against the schema.
Reply ask_over_http(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline);

}  // namespace proofgate::gate
