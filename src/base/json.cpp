#include "base/json.hpp"

#include <set>

#include "base/text.hpp"

namespace proofgate::base {
namespace {

// The library's own tree builder, plus our limits. Its callback parser would take quadratic time on wide objects.
class LimitedBuilder : public nlohmann::detail::json_sax_dom_parser<Json> {
 public:
  LimitedBuilder(Json& result, RepeatedNames repeated) : json_sax_dom_parser(result), repeated_(repeated) {}

  bool start_object(std::size_t size) { return enter() && json_sax_dom_parser::start_object(size); }
  bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
  bool end_object() { return leave() && json_sax_dom_parser::end_object(); }
  bool end_array() { return leave() && json_sax_dom_parser::end_array(); }

  bool key(std::string& name) {
    if (repeated_ == RepeatedNames::refuse && !names_.back().insert(name).second) {
      throw JsonError(fmt::format("the member \"{}\" appears twice in one object", printable(head(name, 80))));
    }
    return json_sax_dom_parser::key(name);
  }

 private:
  bool enter() {
    if (names_.size() == k_max_json_depth) {
      throw JsonError(fmt::format("JSON is nested deeper than {} levels", k_max_json_depth));
    }
    names_.emplace_back();
    return true;
  }

  bool leave() {
    names_.pop_back();
    return true;
  }

  RepeatedNames repeated_;
  std::vector<std::set<std::string>> names_;
};

}  // namespace

Json parse_json(std::string_view text, RepeatedNames repeated) {
  // The parser takes a NUL byte for the end of its input, and would ignore all that follows.
  if (text.contains('\0')) throw JsonError("not valid JSON: it holds a NUL byte; save it as UTF-8");
  Json result;
  LimitedBuilder builder(result, repeated);
  try {
    Json::sax_parse(text, &builder);
  } catch (const Json::exception& error) {
    throw JsonError("not valid JSON: " + printable(head(cut(error.what(), "] ").second, 200)));
  }
  return result;
}

std::string dump_json(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const Json& member(const Json& value, std::string_view name) {
  static const Json null;
  const auto& all = members(value);
  const auto found = all.find(name);
  return found == all.end() ? null : found->second;
}

std::optional<std::string> string_member(const Json& value, std::string_view name) {
  const Json& found = member(value, name);
  if (!found.is_string()) return std::nullopt;
  return found.get<std::string>();
}

const Json::object_t& members(const Json& value) {
  static const Json::object_t none;
  return value.is_object() ? value.get_ref<const Json::object_t&>() : none;
}

std::vector<std::string> strings_in(const Json& value) {
  std::vector<std::string> result;
  if (!value.is_array()) return result;
  for (const Json& item : value) {
    if (item.is_string()) result.push_back(item.get<std::string>());
  }
  return result;
}

}  // namespace proofgate::base
