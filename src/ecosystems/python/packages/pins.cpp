#include "ecosystems/python/packages/pins.hpp"

#include "base/text.hpp"
#include "ecosystems/python/manifests/requirements_file.hpp"

namespace proofgate::ecosystems::python {
namespace {

// uv may run a build backend for either job, so neither has a way out.
Requirements export_uv_lock(const Lock& lock, const Needs& needs, Manifests& manifests, const Installer& installer) {
  std::vector<std::string> arguments{"export",      "--frozen",      "--offline",      "--quiet", "--no-cache",
                                     "--no-header", "--no-annotate", "--all-packages", "-o",      "/layer/pins.txt"};
  for (const std::string& extra : needs.extras) arguments.push_back("--extra=" + extra);
  for (const std::string& group : needs.groups) arguments.push_back("--group=" + group);
  std::set<std::string> folders(manifests.folders().begin(), manifests.folders().end());
  for (const auto& [folder, requirements] : lock.locals) folders.insert(folder);
  std::map<std::string, std::string> files;
  for (const std::string& folder : folders) {
    if (const std::string path = path_below(folder, "pyproject.toml"); manifests.files().tree().contains(path))
      files[path] = manifests.files().text(path);
  }
  const Json inputs{{"export", arguments}, {"lock", {lock.path, lock.sha256}}, {"manifests", files}};
  const supply::Layer layer = installer.provide_layer(inputs, [&](supply::LayerDraft& draft) {
    for (const auto& [path, text] : files) draft.write("/work/" + path, text);
    draft.write("/work/" + lock.path, manifests.files().text(lock.path));
    const auto run_uv = [&](std::vector<std::string> words) {
      sandbox::Job job = installer.uv_job(std::move(words));
      job.folder = manifests.folder();
      return draft.run(job);
    };
    // uv's check also fails for a new version of the project itself, and for a lock that was made with another index.
    for (const std::string& folder : manifests.folders()) {
      const auto different = find_difference(lock, manifests.package(folder));
      if (different && run_uv({"lock", "--check", "--offline", "--no-cache"}).exit_code != 0)
        lock.refuse_as_stale(fmt::format("They differ on {}.", base::head(*different, 200)));
    }
    draft.require_success(run_uv(arguments), "uv could not read " + lock.path);
    draft.notes["pins"] = draft.read("/layer/pins.txt").value_or("");
  });
  Requirements pins = read_pins(layer.notes.at("pins").get<std::string>(), {lock.path, manifests.folder()});
  std::erase_if(pins, [](const Requirement& pin) { return pin.folder.has_value(); });
  return pins;
}

Requirements with_hashes_of(const Requirements& known, Requirements pins) {
  for (Requirement& pin : pins) {
    for (const Requirement& each : known) {
      if (each.name == pin.name) pin.hashes.insert(each.hashes.begin(), each.hashes.end());
    }
  }
  return pins;
}

Requirements pins_from_uv_lock(const Needs& needs, Manifests& manifests, const std::string& day, Installer& installer) {
  Requirements locked = export_uv_lock(manifests.lock().value(), needs, manifests, installer);
  Wanted wanted{locked, needs.constraints, locked, day};
  std::ranges::copy_if(needs.added, std::back_inserter(wanted.requirements),
                       [&](const Requirement& each) { return !names_package(locked, each.name); });
  return wanted.requirements.size() == locked.size() ? locked : with_hashes_of(locked, installer.resolve(wanted));
}

}  // namespace

Requirements find_pins(const Needs& needs, Manifests& manifests, const std::string& day, Installer& installer) {
  const auto& lock = manifests.lock();
  if (needs.declared.empty() && needs.added.empty()) return {};
  if (lock && lock->manager == "uv") return pins_from_uv_lock(needs, manifests, day, installer);
  Wanted wanted{needs.declared, needs.constraints, {}, day};
  append(wanted.requirements, needs.added);
  if (lock) {
    for (const Requirement& each : needs.declared) {
      if (!lock->has(each.name) && each.marker.empty() && each.name != "setuptools" && each.name != "pip")
        lock->refuse_as_stale(fmt::format("It lacks {}.", each.name));
    }
    append(wanted.constraints, lock->constraints_for(installer.toolchain().python().version.numbers));
    if (std::ranges::all_of(needs.added, [&](const Requirement& each) { return lock->has(each.name); })) {
      wanted.period = lock->sha256;
      wanted.on_conflict = [&](std::string_view words) { lock->refuse_as_stale(base::head(words, 600)); };
    }
  } else {
    const Json& pyproject = manifests.package(manifests.folder()).pyproject;
    const Origin origin = manifests.package(manifests.folder()).origin();
    append(wanted.constraints, read_requirements(value_at(pyproject, "tool.uv.constraint-dependencies"), origin));
    wanted.overrides = read_requirements(value_at(pyproject, "tool.uv.override-dependencies"), origin);
  }
  return with_hashes_of(wanted.constraints, with_hashes_of(wanted.requirements, installer.resolve(wanted)));
}

bool is_pinned_by_commit(const std::string& package, const Needs& needs, const std::optional<Lock>& lock) {
  const auto pins_it = [&](const Requirement& each) { return each.name == package && each.is_exact(); };
  return (lock && lock->has(package)) || std::ranges::any_of(needs.declared, pins_it) ||
         std::ranges::any_of(needs.added, pins_it) || std::ranges::any_of(needs.constraints, pins_it);
}

}  // namespace proofgate::ecosystems::python
