#include "ecosystems/rust/toml.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "config/toml_document.hpp"

namespace proofgate::ecosystems::rust {
namespace {

// Our parser knows TOML 1.0, where an inline table has one line and no last comma.
std::string with_one_line_tables(std::string_view text) {
  static const RE2 next(R"(((?s:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|(?s:.)))",
                        RE2::Latin1);
  std::string joined;
  int depth = 0;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string token; RE2::Consume(&rest, next, &token);) {
    if (token == "{") ++depth;
    if (token == "}") {
      --depth;
      joined.resize(joined.find_last_not_of(", \t") + 1);
    }
    joined += depth > 0 && std::string_view("#\r\n").contains(token.front()) ? " " : token;
  }
  return joined;
}

std::string inline_toml(const Json& value) {
  if (!value.is_structured()) return base::dump_json(value);
  std::vector<std::string> items;
  for (const auto& item : value.items())
    items.push_back((value.is_object() ? base::dump_json(item.key()) + " = " : "") + inline_toml(item.value()));
  return value.is_object() ? fmt::format("{{{}}}", fmt::join(items, ", "))
                           : fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace

const Json& value_at(const Json& document, std::initializer_list<std::string_view> keys) {
  const Json* value = &document;
  for (const std::string_view key : keys) value = &base::member(*value, key);
  return *value;
}

Json read_toml(std::string_view text, std::string_view name) {
  try {
    return config::toml_as_json(text, name);
  } catch (const base::UsageError& first) {
    try {
      return config::toml_as_json(with_one_line_tables(text), name);
    } catch (const base::UsageError&) {
      // It has the right line.
      throw base::UsageError(first.what());
    }
  }
}

Json read_toml_file(const fs::path& file) {
  const auto text = base::read_file_if_present(file, base::k_mib);
  return text ? read_toml(*text, file.string()) : Json();
}

std::string variable_word(std::string key) {
  for (char& letter : key)
    letter = letter == '-' ? '_' : static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return key;
}

std::string toml_text(const Json& document) {
  std::string text;
  for (const auto& [key, value] : base::members(document))
    text += fmt::format("{} = {}\n", base::dump_json(key), inline_toml(value));
  return text;
}

}  // namespace proofgate::ecosystems::rust
