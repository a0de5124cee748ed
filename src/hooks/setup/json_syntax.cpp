#include <re2/re2.h>

#include "base/text.hpp"
#include "hooks/setup/syntax.hpp"

namespace proofgate::hooks {
namespace {

constexpr std::string_view k_json_space = " \t\r\n";

// Past the string that opens at `at`.
std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at + 1;
}

// The same offsets and lines, with spaces for comments.
std::string without_comments(std::string_view original) {
  std::string text(original);
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    if (text.compare(at, 2, "//") == 0) end = std::min(text.find('\n', at), text.size());
    if (text.compare(at, 2, "/*") == 0 && text.find("*/", at + 2) != std::string::npos)
      end = text.find("*/", at + 2) + 2;
    if (end == at) at = text[at] == '"' ? string_end(text, at) : at + 1;
    for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
  }
  return text;
}

// JavaScript saves half an emoji where it cut a string short. We never write those strings back.
Json parse_as_javascript(std::string_view original) {
  static const RE2 surrogate(R"(\\u[dD]([89a-fA-F]))");
  std::string text(original);
  RE2::GlobalReplace(&text, surrogate, R"(\\u0\1)");
  return base::parse_json(text);
}

// A member or an item. `begin` is where its name starts, if it has one.
struct Span {
  std::string name;
  std::size_t begin;
  std::size_t value;
  std::size_t end;
};

// Finds places in text that is known to be valid.
class JsonLayout {
 public:
  explicit JsonLayout(std::string_view original) : original_(original), text_(without_comments(original)) {}

  Rewrite set(const KeyPath& path, const Json& value) const {
    const Span parent = parent_of(path);
    const std::vector<Span> siblings = children(parent);
    const bool is_multiline = siblings.empty() ? !unit().empty() : starts_line(siblings.back().begin);
    const std::string indent = siblings.empty() ? indent_at(parent.value) + unit() : indent_at(siblings.back().begin);
    std::string entry = is_multiline ? indented(value, indent) : base::dump_json(value);
    if (const auto old = std::ranges::find(siblings, path.back(), &Span::name); old != siblings.end())
      return {{old->value, old->end, entry}};

    if (text_[parent.value] == '{') entry = base::dump_json(path.back()) + (is_multiline ? ": " : ":") + entry;
    if (is_multiline) entry = "\n" + indent + entry;
    // After any comment, which so stays with what it is about.
    const std::size_t at = space_before(parent.end - 1);
    if (!siblings.empty()) return {{at, at, entry}, {siblings.back().end, siblings.back().end, ","}};
    return {{at, parent.end - 1, is_multiline ? entry + "\n" + indent_at(parent.value) : entry}};
  }

  Rewrite erase(const KeyPath& path) const {
    const Span parent = parent_of(path);
    const std::vector<Span> siblings = children(parent);
    const auto entry = std::ranges::find(siblings, path.back(), &Span::name);
    const Splice cut{space_before(entry->begin), entry->end, ""};
    const auto comma_after = [&](const Span& span) {
      return Splice{skip_space(span.end), skip_space(span.end) + 1, ""};
    };
    if (entry + 1 != siblings.end()) return {comma_after(*entry), cut};
    if (entry != siblings.begin()) return {cut, comma_after(*(entry - 1))};
    const bool is_bare = cut.begin == parent.value + 1 && space_before(parent.end - 1) == cut.end;
    return {is_bare ? Splice{cut.begin, parent.end - 1, ""} : cut};
  }

 private:
  std::size_t skip_space(std::size_t at) const { return text_.find_first_not_of(k_json_space, at); }
  std::size_t space_before(std::size_t at) const { return original_.find_last_not_of(k_json_space, at - 1) + 1; }
  bool starts_line(std::size_t at) const { return text_[text_.find_last_not_of(" \t", at - 1)] == '\n'; }

  std::string indent_at(std::size_t at) const {
    const std::size_t line = text_.rfind('\n', at) + 1;
    return std::string(original_.substr(line, original_.find_first_not_of(" \t", line) - line));
  }

  // One level of the file's indentation. Empty for a file on one line.
  std::string unit() const {
    const std::vector<Span> top = children(root());
    if (top.empty()) return "  ";
    return starts_line(top.front().begin) ? indent_at(top.front().begin) : "";
  }

  std::string indented(const Json& value, const std::string& indent) const {
    const std::string level = unit();
    std::string result;
    for (const char letter : value.dump(1, '\t')) {
      result += letter == '\t' ? level : std::string(1, letter);
      if (letter == '\n') result += indent;
    }
    return result;
  }

  std::size_t value_end(std::size_t at) const {
    if (!std::string_view("\"{[").contains(text_[at])) return text_.find_first_of(",]} \t\r\n", at);
    int depth = 0;
    for (;;) {
      const char letter = text_[at];
      at = letter == '"' ? string_end(text_, at) : at + 1;
      depth += static_cast<int>(letter == '{' || letter == '[') - static_cast<int>(letter == '}' || letter == ']');
      if (depth == 0) return at;
    }
  }

  std::vector<Span> children(const Span& parent) const {
    std::vector<Span> found;
    for (std::size_t at = skip_space(parent.value + 1); at < parent.end - 1;) {
      Span child{std::to_string(found.size()), at, at, 0};
      if (text_[parent.value] == '{') {
        const std::size_t name_end = string_end(text_, at);
        child.name = parse_as_javascript(text_.substr(at, name_end - at)).get<std::string>();
        child.value = skip_space(skip_space(name_end) + 1);
      }
      child.end = value_end(child.value);
      at = skip_space(child.end);
      if (text_[at] == ',') at = skip_space(at + 1);
      found.push_back(std::move(child));
    }
    return found;
  }

  Span root() const { return {"", skip_space(0), skip_space(0), text_.find_last_not_of(k_json_space) + 1}; }

  Span parent_of(const KeyPath& path) const {
    Span span = root();
    for (auto name = path.begin(); name + 1 != path.end(); ++name) {
      const std::vector<Span> inner = children(span);
      span = *std::ranges::find(inner, *name, &Span::name);
    }
    return span;
  }

  std::string_view original_;
  std::string text_;
};

std::vector<Rewrite> set_in_json(std::string_view text, const KeyPath& path, const Json& value) {
  return {JsonLayout(text).set(path, value)};
}

std::vector<Rewrite> erase_in_json(std::string_view text, const KeyPath& path) {
  return {JsonLayout(text).erase(path)};
}

}  // namespace

const Syntax k_json{parse_as_javascript, set_in_json, erase_in_json, "{}\n"};
const Syntax k_json_with_comments{[](std::string_view text) { return parse_as_javascript(without_comments(text)); },
                                  set_in_json, erase_in_json, "{}\n"};

}  // namespace proofgate::hooks
