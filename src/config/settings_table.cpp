#include "config/settings_table.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::config {

struct SettingsTable::Place {
  fs::path file;
  // Such as "limits.".
  std::string prefix;
  toml::table table;
  std::shared_ptr<const Place> parent;
  // A copy of a table forgets its lines, so an inner place points into the outermost one's table.
  const toml::table* view = &table;

  static SettingsTable inner(const std::shared_ptr<const Place>& outer, std::string_view key,
                             const toml::table* table) {
    auto place = std::make_shared<Place>();
    place->file = outer->file;
    place->prefix = fmt::format("{}{}.", outer->prefix, key);
    place->parent = outer;
    if (table != nullptr) place->view = table;
    return SettingsTable(place);
  }
};

SettingsTable SettingsTable::read(const fs::path& file) {
  return parse(base::read_file_if_present(file, base::k_mib).value_or(""), file);
}

SettingsTable SettingsTable::parse(std::string_view text, const fs::path& file) {
  auto place = std::make_shared<Place>();
  place->file = file;
  try {
    place->table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw base::UsageError(fmt::format("{}, line {}: {}. The file must be TOML in UTF-8.", file.string(),
                                       error.source().begin.line, error.description()));
  }
  return SettingsTable(place);
}

void SettingsTable::fail(std::string_view key, std::string_view problem) const {
  const toml::node* node = place_->view->get(key);
  throw base::UsageError(fmt::format("{}, line {}: {}{} {}", place_->file.string(),
                                     (node == nullptr ? place_->view : node)->source().begin.line, place_->prefix, key,
                                     problem));
}

const SettingsTable& SettingsTable::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : *place_->view) {
    if (!base::contains(keys, key.str()))
      fail(key.str(), fmt::format("is unknown; the keys here are {}", fmt::join(keys, ", ")));
  }
  return *this;
}

bool SettingsTable::has(std::string_view key) const { return place_->view->contains(key); }

std::vector<std::string> SettingsTable::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *place_->view) names.emplace_back(key.str());
  return names;
}

SettingsTable SettingsTable::table(std::string_view key) const {
  const toml::table* inner = place_->view->get_as<toml::table>(key);
  if (inner == nullptr && has(key)) fail(key, fmt::format("must be a table, written [{}]", key));
  return Place::inner(place_, key, inner);
}

std::vector<SettingsTable> SettingsTable::tables(std::string_view key) const {
  std::vector<SettingsTable> found;
  if (!has(key)) return found;
  const toml::array* array = place_->view->get_as<toml::array>(key);
  if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
    fail(key, fmt::format("must be a list of tables, each written [[{}{}]]", place_->prefix, key));
  }
  for (const toml::node& item : *array) found.push_back(Place::inner(place_, key, item.as_table()));
  return found;
}

std::optional<std::int64_t> SettingsTable::integer(std::string_view key, std::int64_t min, std::int64_t max) const {
  if (!has(key)) return std::nullopt;
  const auto number = place_->view->at(key).value_exact<std::int64_t>();
  if (!number || *number < min || *number > max)
    fail(key, fmt::format("must be a whole number from {} to {}", min, max));
  return number;
}

std::optional<double> SettingsTable::number(std::string_view key, double min, double max) const {
  if (!has(key)) return std::nullopt;
  const double value = place_->view->at(key).value_or(min - 1);
  if (std::isnan(value) || value < min || value > max)
    fail(key, fmt::format("must be a number from {} to {}, without quotes", min, max));
  return value;
}

std::optional<bool> SettingsTable::boolean(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const auto value = place_->view->at(key).value_exact<bool>();
  if (!value) fail(key, "must be true or false");
  return value;
}

std::optional<std::string> SettingsTable::text(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  auto value = place_->view->at(key).value_exact<std::string>();
  if (!value) fail(key, "must be text in quotes");
  return value;
}

std::vector<std::string> SettingsTable::texts(std::string_view key) const {
  std::vector<std::string> found;
  if (!has(key)) return found;
  const toml::array* array = place_->view->get_as<toml::array>(key);
  if (array == nullptr || !(array->empty() || array->is_homogeneous<std::string>())) {
    fail(key, R"(must be a list of texts, such as ["a", "b"])");
  }
  for (const toml::node& item : *array) found.push_back(item.value_exact<std::string>().value());
  return found;
}

std::string quoted(std::string_view text) {
  std::ostringstream written;
  written << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return written.str();
}

}  // namespace proofgate::config
