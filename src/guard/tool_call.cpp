#include "guard/tool_call.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace proofgate::guard {

std::string text_of(const ToolCall& call) {
  constexpr std::size_t k_max_content_units = 2000;
  if (call.kind == ToolCall::Kind::shell) return call.script;
  if (call.kind != ToolCall::Kind::files)
    return fmt::format("{}{}{}({})", call.server, call.server.empty() ? "" : ".", call.tool,
                       base::dump_json(call.arguments));
  std::string text;
  for (const shell::FileUse& use : call.files) {
    text += fmt::format("{}{} {}", text.empty() ? "" : "\n", base::name_of(use.kind), use.path.text);
    if (use.content) text += fmt::format(", writing:\n{}", base::head(*use.content, k_max_content_units));
    if (!call.cut_text.empty())
      text += fmt::format("\ntaking out:\n{}", base::head(call.cut_text, k_max_content_units));
  }
  return text;
}

}  // namespace proofgate::guard
