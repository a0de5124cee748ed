#pragma once

#include "guard/tool_call.hpp"

namespace proofgate::hooks {

// By the name that any of the hosts gives a tool. Throws base::UsageError when its input lacks the command or the path.
guard::ToolCall tool_call(const std::string& name, const Json& input);

// The arguments may be an object, or the text of one.
guard::ToolCall server_call(std::string tool, const Json& arguments);

std::string required_text(const Json& holder, std::string_view name);

}  // namespace proofgate::hooks
