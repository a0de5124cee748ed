#include "base/json.hpp"

#include "base/text.hpp"

namespace proofgate::base {
namespace {

// Builds the tree within our limits. The library's callback parser would take quadratic time on wide objects.
class LimitedBuilder {
 public:
  LimitedBuilder(Json& result, RepeatedNames repeated) : next_(&result), repeated_(repeated) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(Json::number_integer_t value) { return add(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
  bool number_float(double value, const std::string& /*spelling*/) { return add(value); }
  bool string(const std::string& value) { return add(value); }
  static bool binary(const Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return enter(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return enter(Json::value_t::array); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(const std::string& name) {
    const auto [member, is_new] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
    if (!is_new && repeated_ == RepeatedNames::refuse) {
      throw JsonError(fmt::format("the member \"{}\" appears twice in one object", printable(head(name, 80))));
    }
    next_ = &member->second;
    return true;
  }

  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) {
    throw JsonError("not valid JSON: " + printable(head(cut(error.what(), "] ").second, 200)));
  }

 private:
  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  bool enter(Json::value_t type) {
    if (open_.size() == k_max_json_depth) {
      throw JsonError(fmt::format("JSON is nested deeper than {} levels", k_max_json_depth));
    }
    add(type);
    open_.push_back(next_);
    return true;
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  Json* next_;
  RepeatedNames repeated_;
  std::vector<Json*> open_;
};

}  // namespace

Json parse_json(std::string_view text, RepeatedNames repeated) {
  // The parser takes a NUL byte for the end of its input, and would ignore all that follows.
  if (text.contains('\0')) throw JsonError("not valid JSON: it holds a NUL byte; save it as UTF-8");
  Json result;
  LimitedBuilder builder(result, repeated);
  Json::sax_parse(text, &builder);
  return result;
}

Json json_or_null(std::string_view text) {
  try {
    return parse_json(text);
  } catch (const JsonError&) {
    return nullptr;
  }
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
