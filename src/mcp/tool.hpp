#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/json.hpp"
#include "gate/ruling.hpp"

namespace proofgate::mcp {

struct ToolResult {
  std::string text;
  // Conforms to the tool's output schema. Null on an error that has no such form.
  Json structured;
  bool is_error = false;
};

// The arguments do not fit the tool's input schema. Protocol revisions differ in how they report that.
class InvalidArguments : public base::UsageError {
 public:
  using UsageError::UsageError;
};

// Runs on a thread of its own. An exception becomes a result with `isError`.
using Tool = std::function<ToolResult(const Json& arguments, const gate::Call& call)>;
using Tools = std::map<std::string, Tool, std::less<>>;

template <typename Read>
auto read_arguments(Read read, const Json& arguments) {
  try {
    return read(arguments);
  } catch (const base::UsageError& error) {
    throw InvalidArguments(error.what());
  }
}

inline ToolResult json_result(Json value) { return {base::dump_json(value, 2), std::move(value)}; }

Json tool_result_json(ToolResult result);
// From the params of `tools/call`. Throws RpcError.
Json call_arguments(const Json& params);

// The names, descriptions, schemas and annotations of tools.json, as `tools/list` gives them.
Json tool_definitions();

}  // namespace proofgate::mcp
