#include "gate/judges/prompt.hpp"

#include <re2/re2.h>

#include "base/encoding.hpp"
#include "base/json_reader.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

// A JSON string on one line, so that the text cannot start a line of its own. Servers turn "<|im_end|>" or "[INST]"
// into control tokens even inside a message, so a bracket that could open one is written as an escape.
std::string quoted_exhibit(const std::string& text) {
  static const RE2 angle(R"(<([^\s\d=]))");
  static const RE2 square(R"(\[([A-Z/]))");
  std::string quoted = base::dump_json(text);
  // Twice, since in "<<|" the first match takes the second bracket with it.
  for (int pass = 0; pass < 2; ++pass) RE2::GlobalReplace(&quoted, angle, R"(\\u003c\1)");
  RE2::GlobalReplace(&quoted, square, R"(\\u005b\1)");
  return quoted;
}

bool has_schema_type(const Json& value, std::string_view type) {
  return type == value.type_name() || (type == "integer" && value.is_number_integer());
}

Json conformed_value(const base::JsonReader& value, const Json& schema);

Json conformed_choice(const base::JsonReader& value, const Json& choices) {
  const Json& given = value.json();
  for (const Json& choice : choices) {
    if (choice == given) return choice;
  }
  const std::string spelling = base::ascii_lower(value.text());
  for (const Json& choice : choices) {
    if (choice.is_string() && base::ascii_lower(choice.get<std::string>()) == spelling) return choice;
  }
  value.fail("has an unknown value");
}

Json conformed_object(const base::JsonReader& value, const Json& properties) {
  Json result = Json::object();
  for (const auto& [name, schema] : base::members(properties)) result[name] = conformed_value(value[name], schema);
  if (result.size() != value.json().size()) value.fail("has a member that was not asked for");
  return result;
}

Json conformed_value(const base::JsonReader& value, const Json& schema) {
  const Json& type = base::member(schema, "type");
  const std::vector<std::string> types = base::strings_in(type.is_array() ? type : Json::array({type}));
  const auto fits = [&](const std::string& name) { return has_schema_type(value.json(), name); };
  if (!types.empty() && std::ranges::none_of(types, fits)) value.fail("must be of the type " + types.front());
  if (schema.contains("enum")) return conformed_choice(value, schema["enum"]);
  if (value.json().is_object()) return conformed_object(value, base::member(schema, "properties"));
  if (!value.json().is_array()) return value.json();
  Json items = Json::array();
  for (const base::JsonReader& item : value.items())
    items.push_back(conformed_value(item, base::member(schema, "items")));
  return items;
}

}  // namespace

std::string fenced_exhibits(const Prompt& prompt) {
  const std::string nonce = base::to_hex(base::random_bytes(6));
  std::string text = fmt::format("BEGIN MATERIAL {}\n", nonce);
  for (const auto& [label, exhibit] : prompt.exhibits) {
    if (!exhibit.empty()) text += fmt::format("{}: {}\n", label, quoted_exhibit(exhibit));
  }
  return text + fmt::format("END MATERIAL {}", nonce);
}

Json closed_object_schema(Json properties) {
  Json required = Json::array();
  for (const auto& [name, schema] : base::members(properties)) required.push_back(name);
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", std::move(required)},
          {"additionalProperties", false}};
}

Json conformed(const Json& reply, const Json& schema) { return conformed_value(base::JsonReader(reply), schema); }

}  // namespace proofgate::gate
