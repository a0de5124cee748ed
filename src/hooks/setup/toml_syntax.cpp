#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <set>
#include <span>
#include <sstream>

#include "hooks/setup/syntax.hpp"

namespace proofgate::hooks {
namespace {

Json parse_toml(std::string_view text) {
  try {
    std::ostringstream json;
    json << toml::json_formatter(toml::parse(text));
    return base::parse_json(json.str());
  } catch (const toml::parse_error& error) {
    throw base::UsageError(
        fmt::format("not valid TOML at line {}: {}", error.source().begin.line, error.description()));
  }
}

// Our own keys need no quotes, and TOML spells strings and lists of them as JSON does.
std::string toml_value(const Json& value) {
  if (!value.is_structured()) return base::dump_json(value);
  std::vector<std::string> items;
  for (const auto& [name, item] : value.items())
    items.push_back((value.is_object() ? name + " = " : "") + toml_value(item));
  return value.is_object() ? fmt::format("{{ {} }}", fmt::join(items, ", "))
                           : fmt::format("[{}]", fmt::join(items, ", "));
}

std::string toml_section(std::string_view header, const Json& values) {
  std::string section = fmt::format("{}\n", header);
  for (const auto& [name, value] : values.items()) section += fmt::format("{} = {}\n", name, toml_value(value));
  return section;
}

class TomlLayout {
 public:
  TomlLayout(std::string_view text, const KeyPath& path) : text_(text), path_(path), root_(toml::parse(text)) {
    const toml::node* holder = &root_;
    for (auto name = path.begin(); name + 1 != path.end(); ++name) holder = child_of(*holder, *name);
    parent_ = holder->as_table();
    old_ = child_of(*holder, path.back());
  }

  std::vector<Rewrite> set(const Json& value) const {
    if (parent_ == nullptr) return {appended_item(std::span(path_).first(path_.size() - 1), value)};
    if (old_ != nullptr) return {{{offset(old_->source().begin), offset(old_->source().end), toml_value(value)}}};
    if (parent_->is_inline()) {
      const std::size_t at = offset(parent_->source().begin) + 1;
      return {{{at, at, fmt::format(" {} = {}{}", path_.back(), toml_value(value), parent_->empty() ? " " : ",")}}};
    }
    std::vector<Rewrite> rewrites;
    if (value.is_object()) rewrites.push_back(appended(path_, value));
    if (value.is_array() && value.size() == 1 && value[0].is_object())
      rewrites.push_back(appended_item(path_, value[0]));
    // Under the table's header a key stands alone. Where there is none, it takes a part of the table's name.
    const std::size_t at = line_start(last_own_line() + 1);
    for (std::size_t count = 1; count <= path_.size(); ++count) {
      const std::string line =
          fmt::format("{} = {}\n", fmt::join(std::span(path_).last(count), "."), toml_value(value));
      rewrites.push_back({{at, at, line}});
    }
    rewrites.push_back(appended(std::span(path_).first(path_.size() - 1), {{path_.back(), value}}));
    return rewrites;
  }

  std::vector<Rewrite> erase() const {
    if (parent_ != nullptr && parent_->is_inline()) {
      const auto entry = parent_->find(path_.back());
      const std::size_t begin = text_.find_last_not_of(" \t", offset(entry->first.source().begin) - 1) + 1;
      const std::size_t end = offset(entry->second.source().end);
      const std::size_t next = text_.find_first_not_of(" \t", end);
      if (text_[next] == ',') return {{{begin, next + 1, ""}}};
      return {{{text_[begin - 1] == ',' ? begin - 1 : begin, end, ""}}};
    }
    std::set<std::size_t, std::greater<>> lines;
    add_lines(*old_, lines);
    Rewrite rewrite;
    for (const std::size_t line : lines) rewrite.push_back({line_start(line), line_start(line + 1), ""});
    return {rewrite};
  }

 private:
  static const toml::node* child_of(const toml::node& holder, const std::string& name) {
    return holder.is_array() ? holder.as_array()->get(std::stoul(name)) : holder.as_table()->get(name);
  }

  // Lines count from 1. Past the last one is the end of the text.
  std::size_t line_start(std::size_t line) const {
    std::size_t at = 0;
    for (; line > 1 && at < text_.size(); --line) at = std::min(text_.find('\n', at), text_.size() - 1) + 1;
    return at;
  }

  // Columns count characters.
  std::size_t offset(const toml::source_position& position) const {
    std::size_t at = line_start(position.line);
    for (std::size_t column = 1; column < position.column && at < text_.size(); ++column) {
      ++at;
      while (at < text_.size() && (text_[at] & 0xC0) == 0x80) ++at;
    }
    return at;
  }

  static bool is_section(const toml::node& node) { return node.is_table() && !node.as_table()->is_inline(); }

  std::size_t last_own_line() const {
    std::size_t last = parent_->source().begin.line;
    for (const auto& [name, node] : *parent_) {
      if (!is_section(node) && !node.is_array_of_tables()) last = std::max<std::size_t>(last, node.source().end.line);
    }
    return last;
  }

  // Comments between the lines of a table are left, and the blank line before its header is not.
  void add_lines(const toml::node& node, std::set<std::size_t, std::greater<>>& lines) const {
    const std::size_t first = node.source().begin.line;
    const std::size_t last = is_section(node) ? first : node.source().end.line;
    for (std::size_t line = first; line <= last; ++line) lines.insert(line);
    if (!is_section(node)) return;
    if (first > 1 && text_.find_first_not_of("\r\n", line_start(first - 1)) >= line_start(first))
      lines.insert(first - 1);
    for (const auto& [name, inner] : *node.as_table()) add_lines(inner, lines);
  }

  Rewrite at_end(const std::string& section) const {
    return {{text_.size(), text_.size(), (text_.empty() ? "" : "\n") + section}};
  }

  Rewrite appended_item(std::span<const std::string> list, const Json& values) const {
    return at_end(toml_section(fmt::format("[[{}]]", fmt::join(list, ".")), values));
  }

  Rewrite appended(std::span<const std::string> table, const Json& values) const {
    // A table that holds only another needs no header of its own.
    if (values.size() == 1 && values.front().is_object()) {
      KeyPath inner(table.begin(), table.end());
      inner.push_back(values.begin().key());
      return appended(inner, values.front());
    }
    return at_end(toml_section(fmt::format("[{}]", fmt::join(table, ".")), values));
  }

  std::string_view text_;
  KeyPath path_;
  toml::table root_;
  // Null when the path ends in a list.
  const toml::table* parent_ = nullptr;
  const toml::node* old_ = nullptr;
};

}  // namespace

const Syntax k_toml{
    parse_toml,
    [](std::string_view text, const KeyPath& path, const Json& value) { return TomlLayout(text, path).set(value); },
    [](std::string_view text, const KeyPath& path) { return TomlLayout(text, path).erase(); }, ""};

}  // namespace proofgate::hooks
