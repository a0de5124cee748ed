#include "ecosystems/javascript/skill.hpp"

#include "base/text.hpp"

namespace proofgate::embedded {
extern const std::string_view javascript_skill;
extern const std::string_view node_skill;
extern const std::string_view node_tests_skill;
}  // namespace proofgate::embedded

namespace proofgate::ecosystems::javascript {
namespace {

std::string for_this_machine(const Json& value) {
  return (value.is_object() ? value.at(host_architecture()) : value).get<std::string>();
}

Manager read_manager(ManagerKind kind, const Json& first, const Json& later) {
  const std::string id(base::name_of(kind));
  const Json& json = (first.at("managers").contains(id) ? first : later).at("managers").at(id);
  const auto list = [&](const char* name) { return base::strings_in(base::member(json, name)); };
  Manager manager{.kind = kind,
                  .name = json.value("program", id),
                  .package = for_this_machine(json.value("package", Json(id))),
                  .lockfiles = list("lockfiles"),
                  .install = list("install"),
                  .resolve = base::strings_in(later.at("resolve").at(id)),
                  .flags = list("flags"),
                  .mismatch_codes = list("mismatchCodes"),
                  .damage_codes = list("damageCodes"),
                  .lifecycle = list("lifecycle"),
                  .workspace_lifecycle = list("workspaceLifecycle"),
                  .manifest_members = list("manifestMembers"),
                  .settings = base::strings_in(json.value("settings", first.at("allowedSettings"))),
                  .environment = json.value("environment", base::Environment{})};
  std::ranges::copy(base::strings_in(first.at("manifestMembersForInstall")),
                    std::back_inserter(manager.manifest_members));
  manager.environment.merge(first.at("environment").get<base::Environment>());
  for (const Json& release : json.at("releases")) {
    manager.releases.push_back({{manager.package, release.at("version").get<std::string>(),
                                 Integrity::parse(for_this_machine(release.at("integrity")))},
                                release.at("lockfileFormats").get<std::vector<int>>(),
                                release.at("since").get<int>()});
  }
  for (const auto& [major, flags] : base::members(base::member(json, "installFlagsSince"))) {
    manager.install_flags_since[base::parse_number<std::uint32_t>(major).value()] = base::strings_in(flags);
  }
  return manager;
}

Skill read_skill(std::string_view text) {
  const Json json = base::parse_json(text);
  const Json later = base::parse_json(embedded::javascript_skill);
  Skill read{.hash = base::sha256_hex(text),
             .tests_from_hash = base::sha256_hex(std::string(text).append(embedded::node_tests_skill)),
             .later_hash = base::sha256_hex(std::string(text).append(embedded::javascript_skill)),
             .allowed_settings = base::strings_in(json.at("allowedSettings")),
             .tool_caches = base::strings_in(json.at("toolCaches"))};
  for (std::size_t kind = 0; kind < enum_names(ManagerKind{}).size(); ++kind)
    read.managers.push_back(read_manager(static_cast<ManagerKind>(kind), json, later));
  return read;
}

}  // namespace

const Skill& skill() {
  static const Skill embedded_skill = read_skill(embedded::node_skill);
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::javascript
