#pragma once

#include "gate/remote.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Whether any of ThoughtProof's key variables is set, even to nothing.
bool names_hosted_key(const base::Environment& environment);

// ThoughtProof's services, with the URLs and credentials that thoughtproof-mcp's variables give them.
// The first two throw RemoteError when their key is missing; the others let the service answer 402.
Remote dql_service(const Settings& settings);
Remote sentinel_for_decision(const Settings& settings);
Remote sentinel_for_trade(const Settings& settings);
Remote rv_for_trade(const Settings& settings);
// `path` is appended to THOUGHTPROOF_BASE_URL.
Remote operator_service(const Settings& settings, std::string name, std::string_view path);

// 1, true, yes or on.
bool is_switched_on(const base::Environment& environment, std::string_view name);

}  // namespace proofgate::gate
