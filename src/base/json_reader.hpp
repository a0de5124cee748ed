#pragma once

#include <re2/re2.h>

#include <cstdint>
#include <initializer_list>
#include <limits>

#include "base/enum_names.hpp"
#include "base/json.hpp"

namespace proofgate::base {

// Reads typed values out of JSON. Anything of another shape throws JsonError with the path to it.
class JsonReader {
 public:
  static constexpr std::size_t k_unlimited = std::numeric_limits<std::size_t>::max();

  explicit JsonReader(const Json& value, std::string path = "") : value_(&value), path_(std::move(path)) {}

  const Json& json() const { return *value_; }
  JsonReader operator[](std::string_view name) const;
  std::optional<JsonReader> find(std::string_view name) const;
  // Refuses every other member.
  const JsonReader& closed(std::initializer_list<std::string_view> names) const;
  std::vector<JsonReader> items(std::size_t min = 0, std::size_t max = k_unlimited) const;

  // Lengths are in UTF-16 code units.
  std::string text(std::size_t min = 0, std::size_t max = k_unlimited) const;
  std::string matching(const RE2& pattern, std::string_view description) const;
  void expect(std::string_view constant) const;
  // Any whole number, however it is spelt.
  std::int64_t integer(std::int64_t min = std::numeric_limits<std::int64_t>::min()) const;
  bool boolean() const;

  template <NamedEnum Enum>
  Enum named() const {
    const auto value = enum_named<Enum>(text());
    if (!value) fail("has an unknown value");
    return *value;
  }

  template <typename Read>
  auto or_null(Read read) const -> std::optional<decltype(read(*this))> {
    if (value_->is_null()) return std::nullopt;
    return read(*this);
  }

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  const Json* value_;
  std::string path_;
};

}  // namespace proofgate::base
