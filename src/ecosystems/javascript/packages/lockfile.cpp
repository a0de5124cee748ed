#include "ecosystems/javascript/packages/lockfile.hpp"

#include <re2/re2.h>

#include "base/files.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"

namespace proofgate::ecosystems::javascript {

using evidence::Inconclusive;
using evidence::Reason;

namespace {

[[noreturn]] void throw_malformed(const Package& package) {
  throw Inconclusive(Reason::damaged_lockfile,
                     "The lockfile's entry for {} has a malformed name, version or integrity; write it again with "
                     "the package manager.",
                     package.id());
}

}  // namespace

bool is_remote(std::string_view source) {
  // The last is short for a repository on GitHub.
  static const RE2 remote(
      R"(^(?:(?:https?|git(?:\+\w+)?|ssh|github|gitlab|bitbucket|gist|exec):|git@|\w[\w.-]*/[\w.-]+(?:#|$)))");
  return RE2::PartialMatch(source, remote);
}

void throw_outside_registry(std::string_view name, const std::string& source) {
  throw Inconclusive(
      Reason::non_registry_dependency,
      "{} comes from {}. Proofgate takes packages only from this machine's registry and, but for Yarn 2 and later, "
      "from commits on GitHub. Depend on a published version, or commit its tarball and name it with file:.",
      name, supply::address_to_show(source));
}

std::string path_in_repository(std::string_view path) {
  std::string normal = fs::path(path).lexically_normal().string();
  if (normal.starts_with('/') || normal == ".." || normal.starts_with("../") || normal.contains('\0')) {
    throw Inconclusive(Reason::non_registry_dependency,
                       "The dependency at {} lies outside the repository; commit it, or take it from a registry.",
                       path);
  }
  if (normal.ends_with('/')) normal.pop_back();
  return normal == "." ? "" : normal;
}

void Lockfile::add_package(Package package, const std::optional<std::string>& address, bool is_asked_by_address,
                           Json& entry) {
  // A registry may keep its tarballs anywhere. The integrity then shows that the operator's has the same one.
  const bool is_pinned_version = !is_asked_by_address && entry.contains("integrity");
  if (address && !package.has_usual_address(*address) && !(is_pinned_version && address->starts_with("http"))) {
    throw_outside_registry(package.name, *address);
  }
  const std::string integrity = base::string_member(entry, "integrity").value_or("");
  package.integrity = Integrity::parse(integrity);
  if (!package.is_well_formed() || !entry.is_object() || (!integrity.empty() && !package.integrity)) {
    throw_malformed(package);
  }
  packages_.push_back(std::move(package));
  entries_.push_back(&entry);
}

void Lockfile::add_locked(Package package) {
  if (!package.is_well_formed()) throw_malformed(package);
  packages_.push_back(std::move(package));
}

bool Lockfile::add_if_from_git(const std::string& name, std::string_view source, Json* entry) {
  const auto spec = GitSpec::parse(source);
  if (!spec && source != git_tarball_address(name)) return false;
  if (!Package{name, "0.0.0"}.is_well_formed()) throw_malformed({name, "git"});
  if (spec && git_specs_.emplace(name, *spec).first->second != *spec) {
    throw Inconclusive(Reason::non_registry_dependency,
                       "{} comes from git at two places or commits, and Proofgate takes one. Make them agree.", name);
  }
  if (entry != nullptr) git_entries_.emplace_back(name, entry);
  return true;
}

void Lockfile::add_local_dependencies(const std::string& folder, const Json& manifest, bool is_locked) {
  static const RE2 local(R"((?s)(?:(link|portal):|file:)(.*)|(\.\.?/.*))");
  for (const char* kind : {"dependencies", "devDependencies", "optionalDependencies", "resolutions", "overrides"}) {
    for (const auto& [name, value] : base::members(base::member(manifest, kind))) {
      const std::string wanted = value.is_string() ? value.get<std::string>() : "";
      std::string link;
      std::string path;
      std::string bare_path;
      if (RE2::FullMatch(wanted, local, &link, &path, &bare_path)) {
        (link.empty() ? copied_paths_ : linked_folders_)
            .insert(path_in_repository(fs::path(folder).append(path + bare_path).native()));
      } else if (GitSpec::parse(wanted)) {
        if (!is_locked) add_if_from_git(name, wanted);
      } else if (is_remote(wanted)) {
        throw_outside_registry(name, wanted);
      }
    }
  }
}

std::map<std::string, std::string> Lockfile::completed(const std::vector<StoredPackage>& stored,
                                                       const std::map<std::string, StoredPackage>& from_git) {
  for (const auto& [name, entry] : git_entries_) {
    const std::string address = git_tarball_address(name);
    if (!from_git.contains(name)) throw_outside_registry(name, address);
    if (manager_ == Manager::pnpm) {
      *entry = {{"tarball", address}};
    } else {
      entry->erase("from");
      (*entry)[format_ == 1 ? "version" : "resolved"] = address;
    }
    (*entry)["integrity"] = from_git.at(name).sha512.text();
  }
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Json& entry = *entries_[index];
    entry["integrity"] = stored.at(index).sha512.text();
    if (manager_ == Manager::pnpm) {
      entry.erase("tarball");
    } else if (format_ == 1) {
      // This format lists no programs or platforms. npm reads them from a file, but would ask a registry for them.
      entry["resolved"] = "file:" + stored[index].path;
    } else if (!entry.contains("resolved")) {
      entry["resolved"] = k_sandbox_registry + packages_[index].tarball_path();
    }
  }
  // JSON is YAML too.
  std::map<std::string, std::string> texts;
  for (const auto& [folder, document] : documents_) texts[folder] = base::dump_json(*document, 1);
  return texts;
}

}  // namespace proofgate::ecosystems::javascript
