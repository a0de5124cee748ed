#include "ecosystems/javascript/settings.hpp"

#include <re2/re2.h>

#include <cctype>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/packages/npmrc.hpp"
#include "ecosystems/javascript/skill.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// "public-hoist-pattern[]" is publicHoistPattern.
std::string camel_case(std::string_view name) {
  if (name.ends_with("[]")) name.remove_suffix(2);
  std::string camel;
  bool starts_word = false;
  for (const unsigned char letter : name) {
    if (letter != '-') camel += static_cast<char>(starts_word ? std::toupper(letter) : letter);
    starts_word = letter == '-';
  }
  return camel;
}

bool is_allowed(std::string_view name, const SettingNames& allowed = skill().allowed_settings) {
  return base::contains(allowed, camel_case(name));
}

// Nothing for a blank line or a comment. A name may start with a registry's address, which is left out.
std::optional<std::string> dropped_from_yarnrc_line(std::string_view line) {
  static const RE2 setting(R"re(\s*"?(?:[^\s"]*:)?([A-Za-z_.-]+)"?:?\s+\S.*\s*)re", RE2::Latin1);
  if (base::trim(line).empty() || base::trim(line).starts_with('#')) return std::nullopt;
  std::string name = "another line";
  RE2::FullMatch(line, setting, &name);
  return is_allowed(name, skill().manager(ManagerKind::yarn).settings) ? std::nullopt : std::optional(name);
}

// Calls `keep` for each line, with its line break. A carriage return alone is one too, for both formats.
std::string filter_lines(std::string_view text, const std::function<bool(std::string_view)>& keep) {
  std::string kept;
  for (text = base::without_bom(text); !text.empty();) {
    std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    if (keep(text.substr(0, length))) kept += text.substr(0, length);
    text.remove_prefix(length);
  }
  return kept;
}

bool reads_as(std::string_view yaml, const Json& expected) {
  try {
    return base::parse_yaml(yaml) == expected;
  } catch (const base::JsonError&) {
    return false;
  }
}

}  // namespace

Json allowed_settings(const Json& settings, const SettingNames& allowed) {
  Json kept = Json::object();
  for (const auto& [name, value] : base::members(settings)) {
    if (is_allowed(name, allowed)) kept[name] = value;
  }
  return kept;
}

std::string allowed_yarnrc(std::string_view text) {
  return filter_lines(text, [](std::string_view line) { return !dropped_from_yarnrc_line(line); });
}

std::string allowed_npmrc(std::string_view text) {
  return filter_lines(text, [](std::string_view line) {
    const auto settings = parse_npmrc(line);
    return settings.empty() || is_allowed(settings.front().name);
  });
}

std::string allowed_yaml(std::string_view text, const SettingNames& allowed) {
  const Json expected = allowed_settings(base::parse_yaml(text), allowed);
  bool in_allowed_block = false;
  std::string kept = filter_lines(text, [&](std::string_view line) {
    const std::string_view content = base::trim(line);
    if (content.empty() || line.starts_with('#')) return true;
    if (!line.starts_with(' ') && !line.starts_with("- "))
      in_allowed_block = is_allowed(base::cut(line, ":").first, allowed);
    return in_allowed_block;
  });
  // Dropping lines is enough only for the usual block style. For any other, JSON says the same.
  if (!reads_as(kept, expected)) return base::dump_json(expected, 2) + "\n";
  static const RE2 spare_blank_lines(R"(^(?:\r?\n)+|(\n)(?:\r?\n)+$|(\n\r?\n)(?:\r?\n)+)");
  RE2::GlobalReplace(&kept, spare_blank_lines, R"(\1\2)");
  return kept;
}

SettingNames dropped_settings(const Json& settings, const SettingNames& allowed) {
  std::vector<std::string> names;
  for (const auto& [name, value] : base::members(settings)) {
    if (!is_allowed(name, allowed)) names.push_back(name);
  }
  return names;
}

SettingNames dropped_from_yarnrc(std::string_view text) {
  SettingNames names;
  filter_lines(text, [&](std::string_view line) {
    if (const auto name = dropped_from_yarnrc_line(line)) names.push_back(*name);
    return false;
  });
  return names;
}

SettingNames dropped_from_npmrc(std::string_view text) {
  static const RE2 plain_name(R"((?:.*:)?['"]?([A-Za-z_][A-Za-z_.-]*)['"]?(?:\[\])?)");
  std::vector<std::string> names;
  for (const NpmrcSetting& setting : parse_npmrc(text)) {
    if (is_allowed(setting.name)) continue;
    std::string name = "another line";
    RE2::FullMatch(setting.name, plain_name, &name);
    names.push_back(setting.name.starts_with('@') ? setting.name : name);
  }
  return names;
}

Json npmrc_settings(std::string_view text) {
  Json settings = Json::object();
  for (const auto& [name, value] : parse_npmrc(text)) {
    if (!is_allowed(name)) continue;
    if (name.ends_with("[]")) {
      Json& list = settings[camel_case(name)];
      if (!list.is_array()) list = Json::array();
      list.push_back(value);
    } else {
      settings[camel_case(name)] = value == "true" || value == "false" ? Json(value == "true") : Json(value);
    }
  }
  return settings;
}

}  // namespace proofgate::ecosystems::javascript
