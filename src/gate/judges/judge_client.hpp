#pragma once

#include "base/deadline.hpp"
#include "gate/judges/inquiry.hpp"
#include "gate/remote.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Within the judge's own time limit too. Throws base::Cancelled, or RemoteError with the judge's name and the cause.
Reply ask_model(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline);

// Every failure but base::Cancelled comes back as the opinion's fault.
Opinion ask_judge(const Judge& judge, const Inquiry& inquiry, const base::Deadline& deadline);

}  // namespace proofgate::gate
