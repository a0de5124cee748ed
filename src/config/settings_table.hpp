#pragma once

#include <memory>
#include <optional>
#include <set>

#include "base/files.hpp"

namespace proofgate::config {

// A table of a TOML file. Every mistake is a base::UsageError that names the file and the line.
class SettingsTable {
 public:
  // A missing file is an empty table.
  static SettingsTable read(const fs::path& file);
  // `file` is what messages call it.
  static SettingsTable parse(std::string_view text, const fs::path& file);

  std::vector<std::string> keys() const;
  bool has(std::string_view key) const;
  // Empty when there is no such key.
  SettingsTable table(std::string_view key) const;
  std::vector<SettingsTable> tables(std::string_view key) const;

  std::optional<std::int64_t> integer(std::string_view key, std::int64_t min, std::int64_t max) const;
  std::optional<double> number(std::string_view key, double min, double max) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;

  // A misspelt key must not pass for a default.
  const SettingsTable& allow_only(std::initializer_list<std::string_view> keys) const;
  // At the key's line, or the table's when the key is missing.
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  struct Place;
  explicit SettingsTable(std::shared_ptr<const Place> place) : place_(std::move(place)) {}

  std::shared_ptr<const Place> place_;
};

// As a TOML string.
std::string quoted(std::string_view text);

}  // namespace proofgate::config
