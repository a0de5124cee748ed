#include "ecosystems/javascript/build_permissions.hpp"

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// `id` is a name, with or without a range.
bool stands_for(std::string_view id, const Manifest& package) {
  const auto [name, range] = split_package_id(id);
  const auto version = Version::parse(base::string_member(package.content, "version").value_or(""));
  return name == package.name() &&
         VersionRange::parse(range).value_or(VersionRange::any()).contains(version.value_or(Version{}));
}

// From 12 on, npm runs only the install scripts that the project allows. A refusal outranks a permission.
bool npm_may_build(const Manifest& package, const Declarations& declared, const Toolchain& toolchain) {
  if (toolchain.manager_major() < 12 || base::member(declared.settings, "dangerouslyAllowAllScripts") == true)
    return true;
  bool is_allowed = false;
  for (const auto& [id, allowed] : base::members(base::member(declared.root.content, "allowScripts"))) {
    if (!stands_for(id, package)) continue;
    if (allowed != true) return false;
    is_allowed = true;
  }
  return is_allowed;
}

// From 10 on, so does pnpm.
bool pnpm_may_build(const Manifest& package, const Json& settings, const Toolchain& toolchain) {
  if (base::member(settings, "dangerouslyAllowAllBuilds") == true) return true;
  const auto is_package = [&](const std::string& id) { return split_package_id(id).first == package.name(); };
  const auto lists = [&](const char* setting) {
    return std::ranges::any_of(base::strings_in(base::member(settings, setting)), is_package);
  };
  for (const auto& [id, allowed] : base::members(base::member(settings, "allowBuilds"))) {
    if (is_package(id)) return allowed == true;
  }
  if (settings.contains("onlyBuiltDependencies")) return lists("onlyBuiltDependencies");
  return settings.contains("neverBuiltDependencies") ? !lists("neverBuiltDependencies")
                                                     : toolchain.manager_major() < 10;
}

bool berry_may_build(const Manifest& package, const Declarations& declared, const Layer& layer) {
  for (const auto& [id, meta] : base::members(base::member(declared.root.content, "dependenciesMeta"))) {
    if (const Json& built = base::member(meta, "built"); built.is_boolean() && stands_for(id, package))
      return built == true;
  }
  return base::trim(layer.default_builds) != "false";
}

// A list of the project's takes the place of Bun's own, which it prints as lines of " - NAME".
bool bun_may_build(const Manifest& package, const Declarations& declared, const Layer& layer) {
  bool has_list = false;
  for (const Manifest* own : declared.manifests()) {
    const Json& trusted = base::member(own->content, "trustedDependencies");
    if (base::contains(base::strings_in(trusted), package.name())) return true;
    has_list = has_list || trusted.is_array();
  }
  return !has_list && base::contains(base::lines(layer.default_builds), "- " + package.name());
}

}  // namespace

bool may_build(const Manifest& package, const Declarations& declared, const Toolchain& toolchain, const Layer& layer) {
  switch (declared.manager->kind) {
    case ManagerKind::npm:
      return npm_may_build(package, declared, toolchain);
    case ManagerKind::pnpm:
      return pnpm_may_build(package, declared.settings, toolchain);
    case ManagerKind::yarn:
      return true;
    case ManagerKind::berry:
      return berry_may_build(package, declared, layer);
    case ManagerKind::bun:
      return bun_may_build(package, declared, layer);
  }
  std::unreachable();
}

}  // namespace proofgate::ecosystems::javascript
