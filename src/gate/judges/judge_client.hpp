#pragma once

#include "base/deadline.hpp"
#include "gate/judges/inquiry.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Every failure but base::Cancelled comes back as the opinion's fault.
Opinion ask_judge(const Judge& judge, const Inquiry& inquiry, const base::Deadline& deadline);

}  // namespace proofgate::gate
