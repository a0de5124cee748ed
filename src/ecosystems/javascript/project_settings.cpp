#include "ecosystems/javascript/project_settings.hpp"

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "config/toml_document.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

void note_dropped(const std::vector<std::string>& names, const std::string& path, Declarations& declared) {
  // The root's come first: a finding names only so many.
  auto& dropped = declared.dropped_settings;
  auto place = path.contains('/') ? dropped.end() : dropped.begin();
  for (const std::string& name : names) {
    // These say no more than that there is no lockfile.
    if (!declared.has_lockfile && (name == "package-lock" || name == "lockfile")) continue;
    place = std::next(dropped.insert(place, fmt::format("{} in {}", name, path_below(declared.folder, path))));
  }
}

void read_yaml_settings(const std::string& path, const std::string& text, const Manager& owner,
                        Declarations& declared) {
  const bool is_in_force = declared.manager == &owner && !path.contains('/');
  try {
    const Json settings = base::parse_yaml(text);
    declared.settings_files[path] = allowed_yaml(text, owner.settings);
    note_dropped(dropped_settings(settings, owner.settings), path, declared);
    if (is_in_force) declared.settings.update(allowed_settings(settings, owner.settings));
  } catch (const base::JsonError& error) {
    if (is_in_force) {
      throw evidence::Inconclusive(evidence::Reason::no_supported_skill, "{} is not YAML ({}); mend it and commit.",
                                   path, error.what());
    }
    declared.settings_files[path] = "";
  }
}

// The checkout keeps the whole file, which configures Bun's runtime and tests too.
void read_bunfig(const std::string& text, Declarations& declared) {
  try {
    const Json install = base::member(config::toml_as_json(text, k_bunfig), "install");
    note_dropped(dropped_settings(install, declared.manager->settings), k_bunfig, declared);
    declared.settings = allowed_settings(install, declared.manager->settings);
  } catch (const base::UsageError& error) {
    throw evidence::Inconclusive(evidence::Reason::no_supported_skill, "{} Mend it and commit.", error.what());
  }
}

}  // namespace

bool is_settings_file(std::string_view path, const Manager& manager) {
  const std::string_view name = file_name_of(path);
  return name == k_npmrc || name == k_pnpm_workspace || (manager.kind == ManagerKind::bun && path == k_bunfig) ||
         (manager.name == "yarn" && (name == k_yarn_settings || name == k_berry_settings));
}

void read_settings(const std::map<std::string, std::string>& files, Declarations& declared) {
  const ManagerKind kind = declared.manager->kind;
  const auto npmrc = files.find(k_npmrc);
  const bool follows_npmrc = npmrc != files.end() && !declared.manager->fetches_by_itself();
  declared.settings = follows_npmrc ? npmrc_settings(npmrc->second) : Json::object();
  const Json& own = base::member(declared.root.content, "pnpm");
  if (kind == ManagerKind::pnpm) declared.settings.update(allowed_settings(own, skill().allowed_settings));
  for (const auto& [path, text] : files) {
    const std::string_view name = file_name_of(path);
    if (name == k_npmrc) {
      declared.settings_files[path] = allowed_npmrc(text);
      note_dropped(dropped_from_npmrc(text), path, declared);
    } else if (name == k_yarn_settings) {
      declared.settings_files[path] = allowed_yarnrc(text);
      note_dropped(dropped_from_yarnrc(text), path, declared);
    } else if (name == k_pnpm_workspace || name == k_berry_settings) {
      read_yaml_settings(path, text, skill().manager(name == k_pnpm_workspace ? ManagerKind::pnpm : ManagerKind::berry),
                         declared);
    } else if (name == k_bunfig) {
      read_bunfig(text, declared);
    }
  }
  if (kind == ManagerKind::pnpm)
    note_dropped(dropped_settings(own, skill().allowed_settings), "package.json", declared);
}

}  // namespace proofgate::ecosystems::javascript
