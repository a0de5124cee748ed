#include <re2/re2.h>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "evidence/reason.hpp"
#include "source/paths.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::string scalar_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : base::dump_json(value);
}

void remove_runtimes(Json& document) {
  for (const char* section : {"importers", "packages", "snapshots"}) {
    if (!base::member(document, section).is_object()) continue;
    auto& entries = document[section].get_ref<Json::object_t&>();
    std::erase_if(entries, [](const auto& entry) { return entry.first.contains("@runtime:"); });
    for (auto& [key, entry] : entries) remove_runtime_dependencies(entry);
  }
}

}  // namespace

void remove_runtime_dependencies(Json& dependent) {
  for (const char* kind : k_dependency_kinds) {
    if (!base::member(dependent, kind).is_object()) continue;
    std::erase_if(dependent[kind].get_ref<Json::object_t&>(), [](const auto& dependency) {
      const Json& wanted = dependency.second;
      return scalar_text(wanted.is_object() ? base::member(wanted, "version") : wanted).starts_with("runtime:");
    });
  }
}

// A key is "NAME@VERSION" in format 9, and "/NAME@VERSION(PEER)(PEER)" in format 6.
void Lockfile::add_pnpm_entry(const std::string& folder, std::string_view key, Json& entry) {
  if (!base::member(entry, "resolution").is_object()) throw base::JsonError(fmt::format("{} has no resolution", key));
  Json& resolution = entry["resolution"];
  const auto tarball = base::string_member(resolution, "tarball");
  if (const auto directory = base::string_member(resolution, "directory")) {
    copied_paths_.insert(path_in_repository(source::path_below(folder, *directory)));
    return;
  }
  if (tarball && tarball->starts_with("file:")) {
    copied_paths_.insert(path_in_repository(source::path_below(folder, base::cut(*tarball, ":").second)));
    return;
  }
  if (!fits_this_platform(entry)) return;

  auto [name, version] = split_package_id(base::cut(key.substr(key.starts_with('/') ? 1 : 0), "(").first);
  const auto other_kind = base::string_member(resolution, "type");
  std::string source = tarball.value_or("");
  const auto text = [&](const char* member) { return base::string_member(resolution, member).value_or(""); };
  if (other_kind == "git")
    source = fmt::format("{}{}#{}", text("repo").contains("://") && !text("repo").starts_with("git") ? "git+" : "",
                         text("repo"), text("commit"));
  if (resolution.contains("path")) source += fmt::format("{}path:{}", source.contains('#') ? "&" : "#", text("path"));
  // Where we resolved, the address has the name that the manifest gives it.
  static const RE2 own_tarball(R"(.*/-/git/(.+)\.tgz)");
  std::string git_name = base::string_member(entry, "name").value_or(name);
  RE2::FullMatch(source, own_tarball, &git_name);
  if (add_if_from_git(git_name, source, &resolution)) return;
  add_package(
      {base::string_member(entry, "name").value_or(name), base::string_member(entry, "version").value_or(version)},
      other_kind ? base::string_member(resolution, "repo").value_or(version) : tarball,
      other_kind || entry.contains("version"), resolution);
}

Lockfile Lockfile::read_pnpm(std::string_view text) {
  Lockfile lockfile;
  lockfile.manager_ = Manager::pnpm;
  lockfile.add_pnpm("", text);
  return lockfile;
}

void Lockfile::add_pnpm(const std::string& folder, std::string_view text) {
  // pnpm 11 and later may put a document about their own tools before the lockfile proper.
  Json& document = *(documents_[folder] = std::make_unique<Json>(base::parse_yaml(text)));
  const auto version = base::string_member(document, "lockfileVersion");
  if (!version) throw base::JsonError("it has no lockfileVersion");
  format_ = base::parse_number<int>(base::cut(*version, ".").first).value_or(0);
  if (format_ != 6 && format_ != 9) {
    throw evidence::Inconclusive(evidence::Reason::unsupported_package_manager,
                                 "pnpm-lock.yaml has format {}, and only 6 and 9 are supported; write it again with "
                                 "pnpm 8 or later.",
                                 *version);
  }
  // The install runs no hooks of a pnpmfile. What they did to the dependencies is in the lockfile already.
  document.erase("pnpmfileChecksum");
  remove_runtimes(document);
  if (!base::member(document, "packages").is_object()) return;
  for (auto& [key, entry] : document["packages"].get_ref<Json::object_t&>()) add_pnpm_entry(folder, key, entry);
}

void Lockfile::require_catalogs(const Json& settings) const {
  for (const auto& [folder, document] : documents_) {
    for (const auto& [catalog, entries] : base::members(base::member(*document, "catalogs"))) {
      const Json& declared = catalog == "default" && settings.contains("catalog")
                                 ? settings.at("catalog")
                                 : base::member(base::member(settings, "catalogs"), catalog);
      for (const auto& [name, entry] : base::members(entries)) {
        const std::string wanted = scalar_text(base::member(declared, name));
        const std::string locked = scalar_text(base::member(entry, "specifier"));
        if (wanted == locked) continue;
        throw evidence::Inconclusive(evidence::Reason::lockfile_mismatch,
                                     "The catalog \"{}\" says {} for {}, and pnpm-lock.yaml was written for {}; run "
                                     "`pnpm install` and commit the result.",
                                     catalog, declared.contains(name) ? wanted : "nothing", name, locked);
      }
    }
  }
}

Json Lockfile::as_locked(const std::string& folder, Json manifest) const {
  const bool has_own = documents_.contains(folder);
  const Json& document = *documents_.at(has_own ? folder : "");
  // Format 6 has no list of importers for a lone project.
  const Json& importer =
      document.contains("importers") ? base::member(document.at("importers"), has_own ? "." : folder) : document;
  if (importer.is_null()) return manifest;
  for (const char* kind : k_dependency_kinds) {
    manifest[kind] = Json::object();
    for (const auto& [name, entry] : base::members(base::member(importer, kind)))
      manifest[kind][name] = scalar_text(base::member(entry, "specifier"));
  }
  manifest.erase("peerDependencies");
  manifest.erase("dependenciesMeta");
  if (importer.contains("dependenciesMeta")) manifest["dependenciesMeta"] = importer.at("dependenciesMeta");
  return manifest;
}

}  // namespace proofgate::ecosystems::javascript
