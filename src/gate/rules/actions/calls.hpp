#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gate/rules/language/clauses.hpp"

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

// The tool's name gives the verb, and facts.txt says what each argument's name means. `language` is that of the
// mandate, for values too short to show their own.
Effect tool_effect(const Call& call, Language language);

// The same, but a tool that runs a command or a statement has the effects of that.
Effects call_effects(const Call& call, Language language);

// The command or statement, when the call runs one and has no other argument.
std::optional<std::string> sole_script(const Call& call);

// What an argument's name says about its value.
enum class Field { plain, to, from, text, path, total, price, fee, count, currency, verb, side, ignored, other };
constexpr auto enum_names(Field) {
  return std::array{"plain", "to",    "from",     "text", "path", "total",   "price",
                    "fee",   "count", "currency", "verb", "side", "ignored", "other"};
}

// The name of an argument, with a currency or a unit of money taken off: `total_usd`, `amount_cents`.
struct FieldName {
  explicit FieldName(std::string_view name);

  std::string words;
  Field field = Field::other;
  std::optional<Term> currency;
  bool minor = false;
  // Of an amount: what it is counted by, and the name's other words.
  std::string per;
  std::string qualifier;
};

}  // namespace proofgate::gate::rules
