#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate::gate::rules {

// An argument of a tool call. Numbers stay as they were written, since a double would round them.
struct Argument {
  enum class Type { text, number, bare_word, list };

  // Empty for a positional argument or an element of an array.
  std::string name;
  Type type = Type::list;
  std::string text;
  // The members of an object or an array.
  std::vector<Argument> members;
};

struct Call {
  std::string tool;
  std::vector<Argument> arguments;
};

// `tool(a=1, b="x")`, `api.tool({a: 1})`, `tool {"a": 1}`, or JSON that names its tool; one or several.
// Nothing unless the whole text is such calls.
std::optional<std::vector<Call>> parse_calls(std::string_view text);

}  // namespace proofgate::gate::rules
