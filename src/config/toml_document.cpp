#include "config/toml_document.hpp"

#include <toml++/toml.h>

#include <sstream>

#include "base/text.hpp"

namespace proofgate::config {
namespace {

Json json_of(const toml::node& node, std::string_view name, std::size_t depth) {
  if (depth > base::k_max_json_depth) throw base::UsageError(fmt::format("{} is nested too deeply.", name));
  if (const auto* table = node.as_table()) {
    Json object = Json::object();
    for (const auto& [key, value] : *table) object[std::string(key.str())] = json_of(value, name, depth + 1);
    return object;
  }
  if (const auto* array = node.as_array()) {
    Json items = Json::array();
    for (const toml::node& item : *array) items.push_back(json_of(item, name, depth + 1));
    return items;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return number->get();
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* flag = node.as_boolean()) return flag->get();
  std::ostringstream written;
  written << toml::toml_formatter(node);
  return written.str();
}

}  // namespace

Json toml_as_json(std::string_view text, std::string_view name) {
  try {
    return json_of(toml::parse(text), name, 0);
  } catch (const toml::parse_error& error) {
    throw base::UsageError(fmt::format("{}, line {}: {}. The file must be TOML in UTF-8.", name,
                                       error.source().begin.line, error.description()));
  }
}

std::string with_toml_values_of(std::string_view text, std::string_view other, const std::vector<std::string>& keys) {
  toml::table document = toml::parse(text);
  const toml::table source = toml::parse(other);
  for (const std::string& key : keys) {
    const toml::node* value = source.at_path(key).node();
    const auto names = base::split(key, '.');
    toml::table* table = &document;
    for (std::size_t at = 0; at + 1 < names.size() && table != nullptr; ++at) {
      if (value != nullptr && !(*table)[names[at]].is_table()) table->insert_or_assign(names[at], toml::table{});
      table = table->get_as<toml::table>(names[at]);
    }
    if (table == nullptr) continue;
    table->erase(names.back());
    if (value != nullptr) table->insert(names.back(), *value);
  }
  std::ostringstream written;
  written << toml::toml_formatter(document, toml::format_flags::allow_unicode_strings) << '\n';
  return written.str();
}

}  // namespace proofgate::config
