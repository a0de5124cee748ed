#include "base/text.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr std::string_view k_file_scheme = "file:";
constexpr std::string_view k_node_modules = "node_modules/";

bool is_tarball(std::string_view path) {
  return path.ends_with(".tgz") || path.ends_with(".tar.gz") || path.ends_with(".tar");
}

std::set<std::string> addresses_asked_for(const Json& packages) {
  std::set<std::string> addresses;
  for (const auto& [location, entry] : base::members(packages)) {
    for (const char* kind : k_dependency_kinds) {
      for (const auto& [name, range] : base::members(base::member(entry, kind))) {
        if (range.is_string() && range.get_ref<const std::string&>().starts_with("http"))
          addresses.emplace(range.get<std::string>());
      }
    }
  }
  return addresses;
}

}  // namespace

void Lockfile::add_npm_entry(const std::string& location, const std::set<std::string>& asked_addresses, Json& entry) {
  const auto resolved = base::string_member(entry, "resolved");
  if (base::member(entry, "extraneous") == true) return;
  const std::size_t last_folder = ("/" + location).rfind("/node_modules/");
  if (last_folder == std::string::npos || base::member(entry, "link") == true) {
    linked_folders_.insert(path_in_repository(last_folder == std::string::npos ? location : resolved.value_or("")));
    return;
  }
  // The root's own bundled dependencies are marked too, but they come from the registry.
  const bool is_in_parents_tarball = base::member(entry, "inBundle") == true && last_folder > 0;
  if ((is_in_parents_tarball && !entry.contains("integrity")) || !fits_this_platform(entry)) return;
  if (resolved && resolved->starts_with(k_file_scheme)) {
    copied_paths_.insert(path_in_repository(resolved->substr(k_file_scheme.size())));
    return;
  }
  if (add_if_from_git(location.substr(last_folder + k_node_modules.size()), resolved.value_or(""), &entry)) return;
  // An alias has its real name in the entry.
  add_package({base::string_member(entry, "name").value_or(location.substr(last_folder + k_node_modules.size())),
               base::string_member(entry, "version").value_or("")},
              resolved, asked_addresses.contains(resolved.value_or("")), entry);
}

void Lockfile::add_npm_1_entries(Json& parent) {
  if (!base::member(parent, "dependencies").is_object()) return;
  for (auto& [name, entry] : parent["dependencies"].get_ref<Json::object_t&>()) {
    // Here the version is whatever the manifest could say: a number, an alias, a path or an address.
    const std::string version = base::string_member(entry, "version").value_or("");
    const auto resolved = base::string_member(entry, "resolved");
    if (version.starts_with(k_file_scheme)) {
      (is_tarball(version) ? copied_paths_ : linked_folders_)
          .insert(path_in_repository(version.substr(k_file_scheme.size())));
    } else if (version.starts_with("npm:")) {
      auto [real_name, real_version] = split_package_id(version.substr(4));
      add_package({std::move(real_name), std::move(real_version)}, resolved, false, entry);
    } else if (base::member(entry, "bundled") != true && !add_if_from_git(name, version, &entry)) {
      add_package({name, version}, version.contains(':') ? version : resolved, version.contains(':'), entry);
    }
    redirect_git_specs(entry);
    add_npm_1_entries(entry);
  }
}

void Lockfile::forget_unlocked_optional_dependencies() {
  std::set<std::string> locked;
  for (const auto& [location, entry] : base::members(base::member(*documents_.at(""), "packages"))) {
    if (const std::size_t last = location.rfind(k_node_modules); last != std::string::npos)
      locked.insert(location.substr(last + k_node_modules.size()));
  }
  for (Json* entry : entries_) {
    if (!base::member(*entry, "optionalDependencies").is_object()) continue;
    std::erase_if((*entry)["optionalDependencies"].get_ref<Json::object_t&>(),
                  [&](const auto& dependency) { return !locked.contains(dependency.first); });
  }
}

Lockfile Lockfile::read_npm(std::string_view text) {
  Lockfile lockfile;
  Json& document =
      *(lockfile.documents_[""] = std::make_unique<Json>(base::parse_json(text, base::RepeatedNames::last_wins)));
  const Json& version = base::member(document, "lockfileVersion");
  if (!version.is_number_unsigned() || version == 0)
    throw base::JsonError(fmt::format("its lockfileVersion is {}", base::dump_json(version)));
  if (version > 4) {
    throw evidence::Inconclusive(evidence::Reason::unsupported_package_manager,
                                 "npm's lockfile has format {}, and only 1 to 4 are supported.",
                                 base::dump_json(version));
  }
  lockfile.format_ = version.get<int>();
  if (lockfile.format_ == 1) {
    document.erase("packages");
    lockfile.add_npm_1_entries(document);
    return lockfile;
  }
  // Format 2 repeats everything for npm 6. The package manager must see no entry that we did not.
  document.erase("dependencies");
  if (!base::member(document, "packages").is_object()) throw base::JsonError("it has no \"packages\"");
  const auto asked_addresses = addresses_asked_for(document["packages"]);
  for (auto& [location, entry] : document["packages"].get_ref<Json::object_t&>()) {
    redirect_git_specs(entry);
    lockfile.add_npm_entry(location, asked_addresses, entry);
  }
  return lockfile;
}

}  // namespace proofgate::ecosystems::javascript
