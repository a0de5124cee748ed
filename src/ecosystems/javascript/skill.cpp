#include "ecosystems/javascript/skill.hpp"

#include "base/text.hpp"

namespace proofgate::embedded {
extern const std::string_view node_skill;
extern const std::string_view node_tests_skill;
}  // namespace proofgate::embedded

namespace proofgate::ecosystems::javascript {
namespace {

Manager read_manager(const std::string& name, const Json& json) {
  Manager manager{.name = name,
                  .lockfiles = base::strings_in(json.at("lockfiles")),
                  .install = base::strings_in(json.at("install")),
                  .flags = base::strings_in(json.at("flags")),
                  .mismatch_codes = base::strings_in(json.at("mismatchCodes")),
                  .lifecycle = base::strings_in(json.at("lifecycle")),
                  .workspace_lifecycle = base::strings_in(json.at("workspaceLifecycle"))};
  for (const Json& release : json.at("releases")) {
    manager.releases.push_back(
        {{name, release.at("version").get<std::string>(), Integrity::parse(release.at("integrity").get<std::string>())},
         release.at("lockfileFormats").get<std::vector<int>>(),
         release.at("since").get<int>()});
  }
  for (const auto& [major, flags] : base::members(json.at("installFlagsSince"))) {
    manager.install_flags_since[base::parse_number<std::uint32_t>(major).value()] = base::strings_in(flags);
  }
  return manager;
}

Skill read_skill(std::string_view text) {
  const Json json = base::parse_json(text);
  Skill read{.hash = base::sha256_hex(text),
             .tests_from_hash = base::sha256_hex(std::string(text).append(embedded::node_tests_skill)),
             .manifest_members = base::strings_in(json.at("manifestMembersForInstall")),
             .allowed_settings = base::strings_in(json.at("allowedSettings")),
             .tool_caches = base::strings_in(json.at("toolCaches"))};
  for (const auto& [name, manager] : base::members(json.at("managers")))
    read.managers.push_back(read_manager(name, manager));
  for (const auto& [name, value] : base::members(json.at("environment")))
    read.environment[name] = value.get<std::string>();
  return read;
}

}  // namespace

const Skill& skill() {
  static const Skill embedded_skill = read_skill(embedded::node_skill);
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::javascript
