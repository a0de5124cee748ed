#pragma once

#include <optional>

#include "base/enum_names.hpp"
#include "mcp/json_rpc.hpp"

namespace proofgate::mcp {

// Oldest first. Up to 2025-11-25 a client opens with `initialize`; from 2026-07-28 each request stands alone.
enum class Revision { r2024_11_05, r2025_03_26, r2025_06_18, r2025_11_25, r2026_07_28 };
constexpr auto enum_names(Revision) {
  return std::array{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"};
}

constexpr Revision k_newest_with_handshake = Revision::r2025_11_25;

constexpr bool is_stateless(Revision revision) { return revision > k_newest_with_handshake; }

// The revision that a stateless request names; nothing for a request of the handshake era. Throws RpcError.
std::optional<Revision> stateless_revision(const Json& params);
// What a stateless request says that its client can do.
const Json& stateless_capabilities(const Json& params);
// The error for a version that we do not speak lists those that we do.
Json error_response(const Json& id, const Json& params, const RpcError& error);

// Never refuses: a client that asked for an unknown revision is offered ours.
Revision negotiate(const Json& initialize_params);
Json initialize_result(Revision revision);
Json discover_result();
// Adds what `revision` demands of every result, and of a list.
Json finished_result(Json result, Revision revision);
Json cacheable_result(Json result, Revision revision);

}  // namespace proofgate::mcp
