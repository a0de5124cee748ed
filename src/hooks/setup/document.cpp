#include "hooks/setup/document.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace proofgate::hooks {
namespace {

Json::json_pointer pointer_to(const KeyPath& path) {
  Json::json_pointer pointer;
  for (const std::string& name : path) pointer /= name;
  return pointer;
}

KeyPath parent_path(const KeyPath& path) { return {path.begin(), path.end() - 1}; }

// In TOML, a table with no header of its own goes with its last member, and so does a list of tables.
Json without_empty_tables(Json value) {
  if (!value.is_object()) return value;
  for (auto item = value.begin(); item != value.end();) {
    *item = without_empty_tables(std::move(*item));
    item = item->is_structured() && item->empty() ? value.erase(item) : std::next(item);
  }
  return value;
}

std::string_view line_end_of(std::string_view text) {
  return base::cut(text, "\n").first.ends_with('\r') ? "\r\n" : "\n";
}

std::string rewritten(std::string text, const Rewrite& rewrite) {
  const std::string_view line_end = line_end_of(text);
  for (const Splice& splice : rewrite) {
    text.replace(splice.begin, splice.end - splice.begin,
                 fmt::to_string(fmt::join(base::split(splice.text, '\n'), line_end)));
  }
  return text;
}

}  // namespace

KeyPath below(KeyPath path, std::string name) {
  path.push_back(std::move(name));
  return path;
}

std::string dotted(const KeyPath& path) { return fmt::to_string(fmt::join(path, ".")); }

Document::Document(const Syntax& syntax, std::string_view text) : syntax_(&syntax), text_(base::without_bom(text)) {
  bom_ = text.substr(0, text.size() - text_.size());
  if (text_.contains('\0')) throw base::UsageError("it holds a NUL byte, as UTF-16 does; save it as UTF-8");
  if (base::trim(text_).empty()) text_ = syntax.blank;
  lacks_last_line_end_ = !text_.empty() && !text_.ends_with('\n');
  if (lacks_last_line_end_) text_ += line_end_of(text_);
  value_ = syntax.parse(text_);
  if (!value_.is_object()) throw base::UsageError("it must hold one object, in { }");
}

std::string Document::text() const {
  std::string whole = bom_ + text_;
  if (lacks_last_line_end_ && whole.ends_with('\n')) whole.resize(whole.size() - (whole.ends_with("\r\n") ? 2 : 1));
  return whole;
}

const Json& Document::at(const KeyPath& path) const {
  static const Json nothing;
  const auto pointer = pointer_to(path);
  return value_.contains(pointer) ? value_.at(pointer) : nothing;
}

void Document::set(KeyPath path, Json value) {
  if (at(path) == value) return;
  const Change change{path, value};
  while (at(parent_path(path)).is_null()) {
    value = Json::object({{path.back(), std::move(value)}});
    path.pop_back();
  }
  const Json& parent = at(parent_path(path));
  if (!parent.is_object() && !(parent.is_array() && base::parse_number<std::size_t>(path.back())))
    throw base::UsageError(fmt::format("{} must be an object", dotted(parent_path(path))));
  Json expected = value_;
  expected[pointer_to(path)] = value;
  adopt(syntax_->set(text_, path, value), expected, change);
}

void Document::append(const KeyPath& list, Json item) {
  const Json& items = at(list);
  if (items.is_null()) {
    set(list, Json::array({std::move(item)}));
  } else if (items.is_array()) {
    set(below(list, std::to_string(items.size())), std::move(item));
  } else {
    throw base::UsageError(dotted(list) + " must be a list");
  }
}

void Document::erase(const KeyPath& path) {
  if (at(path).is_null()) return;
  adopt(syntax_->erase(text_, path),
        value_.patch(Json::array({{{"op", "remove"}, {"path", pointer_to(path).to_string()}}})), {path, nullptr});
}

void Document::adopt(const std::vector<Rewrite>& rewrites, const Json& expected, Change change) {
  for (const Rewrite& rewrite : rewrites) {
    std::string text = rewritten(text_, rewrite);
    Json value;
    try {
      value = syntax_->parse(text);
    } catch (const base::UsageError&) {
      continue;
    }
    if (without_empty_tables(value) != without_empty_tables(expected)) continue;
    text_ = std::move(text);
    value_ = std::move(value);
    changes_.push_back(std::move(change));
    return;
  }
  throw base::UsageError(fmt::format("{} cannot be changed safely as it is written there", dotted(change.path)));
}

}  // namespace proofgate::hooks
