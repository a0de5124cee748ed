#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace proofgate::base {

// An enum gets wire names by declaring, in its own namespace and in the order of its values:
//   constexpr auto enum_names(Colour) { return std::array{"RED", "GREEN"}; }
template <typename Enum>
concept NamedEnum = requires(Enum value) { enum_names(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  const auto names = enum_names(Enum{});
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (name == names[index]) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace proofgate::base
