#include "ecosystems/python/packages/git_wheels.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/python/manifests/git_source.hpp"

namespace proofgate::ecosystems::python {

const GitWheels::Wheel& GitWheels::wheel_of(const Requirement& requirement, Installer& installer) {
  if (const auto known = wheels_.find(requirement.address); known != wheels_.end()) return known->second;
  const GitSource source = GitSource::read(requirement, tree_);
  supply::GitDependencies origin({source.dependency}, installer.context());
  const supply::GitDependency& pinned = origin.all().front();
  const std::string key = base::sha256_hex(base::dump_json({origin.identity(), source.folder}));
  const base::Cache::Draft folder(installer.context().cache);
  const fs::path archive = folder.path() / fmt::format("{}.tar.gz", source::file_name_of(pinned.url));
  const source::Tree files = origin.files_of(pinned);
  if (files.paths_in(source.folder).empty()) {
    throw evidence::Inconclusive(evidence::Reason::non_registry_dependency, "{} has no folder {}; mend {}.", pinned.url,
                                 source.folder, requirement.file);
  }
  base::write_file(archive, origin.archive_of(files.below(source.folder)));
  permissions(archive, fs::perms{0644});
  BuiltWheel built = build_wheel({pinned.name, archive, key, pinned.ref}, installer);
  const std::string name = built.file.filename();
  const std::string path = fmt::format("/proofgate/git-wheels/{}/{}", key, name);
  installer.show_to_jobs(path, built.file);
  Wheel wheel{normalized_name(base::cut(name, "-").first), path, std::move(origin), std::move(built)};
  return wheels_.emplace(requirement.address, std::move(wheel)).first->second;
}

Requirements GitWheels::provide(Requirements requirements, Installer& installer) {
  for (Requirement& each : requirements) {
    if (lock_) {
      for (const LockedPackage& locked : lock_->packages) {
        if (locked.pin.name == each.name && locked.pin.is_from_git()) each.address = locked.pin.address;
      }
    }
    // uv's resolution names the wheel that it was given.
    const auto given = std::ranges::find_if(wheels_, [&](const auto& known) {
      return each.name == known.second.package && each.address.starts_with("file:///proofgate/git-wheels/");
    });
    if (given == wheels_.end() && !each.is_from_git()) continue;
    const Wheel& wheel = given == wheels_.end() ? wheel_of(each, installer) : given->second;
    each.name = wheel.package;
    each.wheel = wheel.path;
    each.specifiers.clear();
    each.hashes.clear();
  }
  return requirements;
}

void GitWheels::sign_in(evidence::Dependencies& dependencies) const {
  for (const auto& [address, wheel] : wheels_) {
    wheel.origin.sign_in(dependencies);
    dependencies.downloads.insert(wheel.built.downloads.begin(), wheel.built.downloads.end());
  }
}

}  // namespace proofgate::ecosystems::python
