#include "mcp/revision.hpp"

namespace proofgate::mcp {
namespace {

constexpr const char* k_version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* k_capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* k_server_info_key = "io.modelcontextprotocol/serverInfo";
// The tools change only with the program.
constexpr int k_cache_ms = 3'600'000;

constexpr const char* k_instructions =
    "Call verify_decision before you spend money, send something in the user's name or take a step that cannot be "
    "undone, and act only if `execute` is true. Call verify_repository before you say that a commit builds or passes "
    "its tests.";

Json server_info() { return {{"name", "proofgate"}, {"title", "Proofgate"}, {"version", PROOFGATE_VERSION}}; }

Json server_capabilities() { return {{"tools", Json::object()}}; }

// A client may put only these in a request's `_meta`. It reaches the older ones through `initialize`.
Json stateless_versions() { return Json::array({base::name_of(Revision::r2026_07_28)}); }

}  // namespace

std::optional<Revision> stateless_revision(const Json& params) {
  const Json& meta = base::member(params, "_meta");
  if (!meta.contains(k_version_key) && !meta.contains(k_capabilities_key)) return std::nullopt;
  const auto version = base::string_member(meta, k_version_key);
  const auto revision = base::enum_named<Revision>(version.value_or(""));
  if (version && !(revision && is_stateless(*revision)))
    throw RpcError(RpcCode::unsupported_version, "Unsupported protocol version");
  if (!version || !stateless_capabilities(params).is_object()) {
    throw RpcError(RpcCode::invalid_params,
                   fmt::format("params._meta must hold {} and {}", k_version_key, k_capabilities_key));
  }
  return revision;
}

const Json& stateless_capabilities(const Json& params) {
  return base::member(base::member(params, "_meta"), k_capabilities_key);
}

Json error_response(const Json& id, const Json& params, const RpcError& error) {
  Json response = rpc_error(id, error.code(), error.what());
  if (error.code() == RpcCode::unsupported_version) {
    response["error"]["data"] = {{"supported", stateless_versions()},
                                 {"requested", base::member(base::member(params, "_meta"), k_version_key)}};
  }
  return response;
}

Revision negotiate(const Json& initialize_params) {
  const auto asked = base::enum_named<Revision>(base::string_member(initialize_params, "protocolVersion").value_or(""));
  return asked && !is_stateless(*asked) ? *asked : k_newest_with_handshake;
}

Json initialize_result(Revision revision) {
  return {{"protocolVersion", base::name_of(revision)},
          {"capabilities", server_capabilities()},
          {"serverInfo", server_info()},
          {"instructions", k_instructions}};
}

Json discover_result() {
  return {{"supportedVersions", stateless_versions()},
          {"capabilities", server_capabilities()},
          {"instructions", k_instructions}};
}

Json finished_result(Json result, Revision revision) {
  if (is_stateless(revision)) {
    result["resultType"] = "complete";
    result["_meta"][k_server_info_key] = server_info();
  }
  return result;
}

Json cacheable_result(Json result, Revision revision) {
  if (is_stateless(revision)) {
    result["ttlMs"] = k_cache_ms;
    result["cacheScope"] = "public";
  }
  return finished_result(std::move(result), revision);
}

}  // namespace proofgate::mcp
