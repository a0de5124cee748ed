#include "mcp/tool.hpp"

#include "mcp/json_rpc.hpp"

namespace proofgate::embedded {
extern const std::string_view mcp_tools;
}

namespace proofgate::mcp {
namespace {

// Replaces each {"$use": NAME} by that shared part, under the object's other members. Many hosts cannot follow "$ref".
void expand_shared(Json& value, const Json& shared) {
  if (const auto name = base::string_member(value, "$use")) {
    value.erase("$use");
    Json part = shared.at(*name);
    expand_shared(part, shared);
    part.merge_patch(value);
    value = std::move(part);
  }
  if (!value.is_structured()) return;
  for (Json& item : value) expand_shared(item, shared);
}

}  // namespace

Json tool_result_json(ToolResult result) {
  Json json{{"content", Json::array({{{"type", "text"}, {"text", std::move(result.text)}}})}};
  if (!result.structured.is_null()) json["structuredContent"] = std::move(result.structured);
  if (result.is_error) json["isError"] = true;
  return json;
}

Json call_arguments(const Json& params) {
  const Json& arguments = base::member(params, "arguments");
  if (arguments.is_null()) return Json::object();
  if (!arguments.is_object()) throw RpcError(RpcCode::invalid_params, "arguments must be an object");
  return arguments;
}

Json tool_definitions() {
  Json document = base::parse_json(embedded::mcp_tools);
  expand_shared(document.at("tools"), document.at("shared"));
  return document.at("tools");
}

}  // namespace proofgate::mcp
