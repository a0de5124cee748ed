#pragma once

#include <optional>

#include "base/environment.hpp"
#include "base/json.hpp"
#include "base/time.hpp"
#include "gate/ruling.hpp"

namespace proofgate::gate {

struct ExportFault {
  // ERROR, or the stricter verdict that was really signed.
  Verdict verdict;
  std::string message;
};

// Sentinel may sign its verdict. Each export in the answer must be signed by a trusted key, be fresh, and agree with
// the answer; one at least must be bound to the body that we sent. An answer without any passes, unless
// TP_REQUIRE_SIGNED_BINDING is on.
std::optional<ExportFault> check_signed_exports(const Json& body_sent, const Json& answer,
                                                const base::Environment& environment, base::Time now);

// What an export's `requestHash` must be.
std::string request_binding(const Json& body_sent);

}  // namespace proofgate::gate
