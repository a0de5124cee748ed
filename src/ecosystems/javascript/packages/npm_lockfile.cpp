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

}  // namespace

void Lockfile::add_npm_entry(const std::string& location, Json& entry) {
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
  // An alias has its real name in the entry.
  add_package({base::string_member(entry, "name").value_or(location.substr(last_folder + k_node_modules.size())),
               base::string_member(entry, "version").value_or("")},
              resolved, entry);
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
      add_package({std::move(real_name), std::move(real_version)}, resolved, entry);
    } else if (base::member(entry, "bundled") != true) {
      add_package({name, version}, version.contains(':') ? version : resolved, entry);
    }
    add_npm_1_entries(entry);
  }
}

Lockfile Lockfile::read_npm(std::string_view text) {
  Lockfile lockfile;
  lockfile.document_ = std::make_unique<Json>(base::parse_json(text, base::RepeatedNames::last_wins));
  Json& document = *lockfile.document_;
  const Json& version = base::member(document, "lockfileVersion");
  if (version != 1 && version != 2 && version != 3) {
    throw base::JsonError(fmt::format("its lockfileVersion is {}, not 1, 2 or 3", base::dump_json(version)));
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
  for (auto& [location, entry] : document["packages"].get_ref<Json::object_t&>()) {
    lockfile.add_npm_entry(location, entry);
  }
  return lockfile;
}

}  // namespace proofgate::ecosystems::javascript
