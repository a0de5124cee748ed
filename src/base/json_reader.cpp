#include "base/json_reader.hpp"

#include <cmath>

#include "base/text.hpp"

namespace proofgate::base {

void JsonReader::fail(std::string_view problem) const {
  throw JsonError(fmt::format("{} {}", path_.empty() ? "the document" : path_, problem));
}

std::optional<JsonReader> JsonReader::find(std::string_view name) const {
  if (!value_->is_object()) fail("must be an object");
  const auto found = value_->find(name);
  if (found == value_->end()) return std::nullopt;
  std::string path;
  path.reserve(path_.size() + 1 + name.size());
  path.append(path_).append(path_.empty() ? "" : ".").append(name);
  return JsonReader(*found, std::move(path));
}

JsonReader JsonReader::operator[](std::string_view name) const {
  auto found = find(name);
  if (!found) fail(fmt::format("lacks the member \"{}\"", name));
  return std::move(*found);
}

const JsonReader& JsonReader::closed(std::initializer_list<std::string_view> names) const {
  for (const auto& [name, value] : members(*value_)) {
    if (!contains(names, name)) fail(fmt::format("has the unknown member \"{}\"", printable(head(name, 80))));
  }
  return *this;
}

std::vector<JsonReader> JsonReader::items(std::size_t min, std::size_t max) const {
  if (!value_->is_array()) fail("must be an array");
  if (value_->size() < min) fail(fmt::format("must have at least {} items", min));
  if (value_->size() > max) fail(fmt::format("must have at most {} items", max));
  std::vector<JsonReader> result;
  result.reserve(value_->size());
  for (const Json& item : *value_) result.emplace_back(item, fmt::format("{}[{}]", path_, result.size()));
  return result;
}

std::string JsonReader::text(std::size_t min, std::size_t max) const {
  if (!value_->is_string()) fail("must be a string");
  const auto& value = value_->get_ref<const std::string&>();
  const auto length = utf16_length(value);
  if (length < min) fail(fmt::format("must have at least {} characters", min));
  if (length > max) fail(fmt::format("must have at most {} characters", max));
  return value;
}

std::string JsonReader::matching(const RE2& pattern, std::string_view description) const {
  std::string value = text();
  if (!RE2::FullMatch(value, pattern)) fail(fmt::format("must be {}", description));
  return value;
}

void JsonReader::expect(std::string_view constant) const {
  if (text() != constant) fail(fmt::format("must be \"{}\"", constant));
}

std::int64_t JsonReader::integer(std::int64_t min) const {
  constexpr double k_exact_limit = 9007199254740992.0;
  const double number = value_->is_number() ? value_->get<double>() : NAN;
  if (std::trunc(number) != number || std::abs(number) > k_exact_limit) fail("must be a whole number");
  const auto whole = static_cast<std::int64_t>(number);
  if (whole < min) fail(fmt::format("must be at least {}", min));
  return whole;
}

bool JsonReader::boolean() const {
  if (!value_->is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

}  // namespace proofgate::base
