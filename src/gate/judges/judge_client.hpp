#pragma once

#include "base/deadline.hpp"
#include "gate/judges/inquiry.hpp"
#include "gate/judges/prompt.hpp"
#include "gate/remote.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Within the judge's own time limit too. Throws base::Cancelled, or RemoteError with the judge's name and the cause.
Reply ask_model(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline);

// Every failure but base::Cancelled comes back as the opinion's fault.
Opinion ask_judge(const Judge& judge, const Inquiry& inquiry, const base::Deadline& deadline);

// Asks a server that speaks OpenAI's or Anthropic's API. The reply is not yet checked against the schema.
Reply ask_over_http(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline);

}  // namespace proofgate::gate
