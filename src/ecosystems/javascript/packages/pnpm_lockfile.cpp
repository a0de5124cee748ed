#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {

// A key is "NAME@VERSION" in format 9, and "/NAME@VERSION(PEER)(PEER)" in format 6.
void Lockfile::add_pnpm_entry(std::string_view key, Json& entry) {
  if (!base::member(entry, "resolution").is_object()) throw base::JsonError(fmt::format("{} has no resolution", key));
  Json& resolution = entry["resolution"];
  const auto tarball = base::string_member(resolution, "tarball");
  if (const auto folder = base::string_member(resolution, "directory")) {
    copied_paths_.insert(path_in_repository(*folder));
    return;
  }
  if (tarball && tarball->starts_with("file:")) {
    copied_paths_.insert(path_in_repository(base::cut(*tarball, ":").second));
    return;
  }
  if (!fits_this_platform(entry)) return;

  auto [name, version] = split_package_id(base::cut(key.substr(key.starts_with('/') ? 1 : 0), "(").first);
  const auto other_kind = base::string_member(resolution, "type");
  add_package(
      {base::string_member(entry, "name").value_or(name), base::string_member(entry, "version").value_or(version)},
      other_kind ? base::string_member(resolution, "repo").value_or(version) : tarball, resolution);
}

Lockfile Lockfile::read_pnpm(std::string_view text) {
  Lockfile lockfile;
  lockfile.manager_ = Manager::pnpm;
  // pnpm 11 and later may put a document about their own tools before the lockfile proper.
  lockfile.document_ = std::make_unique<Json>(base::parse_yaml(text));
  Json& document = *lockfile.document_;
  const auto version = base::string_member(document, "lockfileVersion");
  if (!version) throw base::JsonError("it has no lockfileVersion");
  lockfile.format_ = base::parse_number<int>(base::cut(*version, ".").first).value_or(0);
  if (lockfile.format_ != 6 && lockfile.format_ != 9) {
    throw evidence::Inconclusive(evidence::Reason::unsupported_package_manager,
                                 "pnpm-lock.yaml has format {}, and only 6 and 9 are supported; write it again with "
                                 "pnpm 8 or later.",
                                 *version);
  }
  // The hooks of a pnpmfile never run, and what they did to the dependencies is in the lockfile already.
  document.erase("pnpmfileChecksum");
  if (!base::member(document, "packages").is_object()) return lockfile;
  for (auto& [key, entry] : document["packages"].get_ref<Json::object_t&>()) lockfile.add_pnpm_entry(key, entry);
  return lockfile;
}

}  // namespace proofgate::ecosystems::javascript
