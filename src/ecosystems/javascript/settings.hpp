#pragma once

#include "base/json.hpp"

// A repository's settings can make a package manager run code while it installs, or report success without running
// a script. So a manager only ever sees those on the skill's list.

namespace proofgate::ecosystems::javascript {

constexpr const char* k_npmrc = ".npmrc";
constexpr const char* k_pnpm_workspace = "pnpm-workspace.yaml";
constexpr const char* k_yarn_settings = ".yarnrc";
constexpr const char* k_berry_settings = ".yarnrc.yml";
constexpr const char* k_bunfig = "bunfig.toml";

using SettingNames = std::vector<std::string>;

// The allowed members of an object of settings.
Json allowed_settings(const Json& settings, const SettingNames& allowed);

// These keep as much of the text as they can, since projects check the formatting of their own files.
std::string allowed_npmrc(std::string_view text);
std::string allowed_yarnrc(std::string_view text);
// Throws base::JsonError when it is not YAML.
std::string allowed_yaml(std::string_view text, const SettingNames& allowed);

// The names of the others. A value may be a secret, and so may a line of an .npmrc that has no "=".
SettingNames dropped_settings(const Json& settings, const SettingNames& allowed);
SettingNames dropped_from_npmrc(std::string_view text);
SettingNames dropped_from_yarnrc(std::string_view text);

// The allowed settings of an .npmrc, under their camelCase names.
Json npmrc_settings(std::string_view text);

}  // namespace proofgate::ecosystems::javascript
