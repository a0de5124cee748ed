#include "ecosystems/python/manifests/lock.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/python/manifests/git_source.hpp"
#include "ecosystems/python/manifests/poetry.hpp"
#include "ecosystems/python/manifests/versions.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

std::string text_member(const Json& object, const char* name) { return base::string_member(object, name).value_or(""); }

void add_locked_hash(std::string_view hash, LockedPackage& package) {
  if (hash.starts_with("sha256:")) package.pin.hashes.insert(base::ascii_lower(base::cut(hash, ":").second));
}

void add_locked_file(const Json& file, LockedPackage& package) {
  add_locked_hash(text_member(file, "hash"), package);
  package.files.emplace_back(source::file_name_of(text_member(file, "file") + text_member(file, "url")));
}

Requirements recorded_requirements(const Json& metadata) {
  Requirements requirements;
  const auto add = [&](const Json& list) {
    for (const Json& entry : list) {
      Requirement& added = requirements.emplace_back(
          Requirement{.name = text_member(entry, "name"), .specifiers = text_member(entry, "specifier")});
      for (std::string& extra : base::strings_in(base::member(entry, "extras"))) added.extras.insert(std::move(extra));
    }
  };
  add(base::member(metadata, "requires-dist"));
  for (const auto& [group, list] : base::members(base::member(metadata, "requires-dev"))) add(list);
  return requirements;
}

// Poetry has one marker, or one for each group.
std::string locked_marker(const Json& entry) {
  std::vector<std::string> markers;
  for (const auto& [group, marker] : base::members(base::member(entry, "markers"))) {
    if (marker.is_string()) markers.push_back(fmt::format("({})", marker.get<std::string>()));
  }
  if (markers.empty()) return text_member(entry, "markers") + text_member(entry, "marker");
  return markers.size() < base::member(entry, "groups").size() ? "" : fmt::format("{}", fmt::join(markers, " or "));
}

void read_toml_lock(const Json& document, const Origin& origin, Lock& lock) {
  lock.requires_python = text_member(document, "requires-python");
  for (const Json& entry : base::member(document, "package")) {
    const std::string name = text_member(entry, "name");
    LockedPackage package{{.name = normalized_name(name),
                           .specifiers = "==" + text_member(entry, "version"),
                           .marker = locked_marker(entry),
                           .file = lock.path},
                          text_member(entry, "python-versions") + text_member(entry, "requires_python")};
    const Json& source = base::member(entry, "source");
    const std::string type = text_member(source, "type");
    const std::string path = text_member(source, "editable") + text_member(source, "virtual") +
                             text_member(source, "directory") + (type == "directory" ? text_member(source, "url") : "");
    if (!path.empty()) package.pin.set_path(path, origin);
    if (type == "git" || type == "url" || type == "file") package.pin.address = text_member(source, "url");
    if (type == "git") package.pin.address = git_address(package.pin.address, source);
    if (entry.contains("git")) read_source_table(entry, origin, package.pin);
    if (package.pin.folder && lock.manager == "uv") {
      const Json& metadata = base::member(entry, "metadata");
      lock.locals[*package.pin.folder] = recorded_requirements(metadata);
    }
    if (entry.contains("sdist")) add_locked_file(entry["sdist"], package);
    for (const Json* list : {&base::member(entry, "wheels"), &base::member(entry, "files"),
                             &base::member(value_at(document, "metadata.files"), name)}) {
      for (const Json& file : *list) add_locked_file(file, package);
    }
    lock.packages.push_back(std::move(package));
  }
}

void read_pipenv_lock(const Json& document, const Origin& origin, Lock& lock) {
  if (!document.is_object()) {
    throw evidence::Inconclusive(evidence::Reason::damaged_lockfile,
                                 "{} is no JSON object; write it again with `pipenv lock`.", lock.path);
  }
  for (const char* group : {"default", "develop"}) {
    for (const auto& [name, entry] : base::members(base::member(document, group))) {
      if (lock.has(normalized_name(name))) continue;
      LockedPackage package{
          {.name = normalized_name(name), .specifiers = text_member(entry, "version"), .file = lock.path}};
      read_source_table(entry, origin, package.pin);
      for (const std::string& hash : base::strings_in(base::member(entry, "hashes"))) add_locked_hash(hash, package);
      lock.packages.push_back(std::move(package));
    }
  }
}

// Whatever the order of its specifiers.
std::string comparable(const Requirement& requirement) {
  auto clauses = base::split(requirement.specifiers, ',');
  std::ranges::sort(clauses);
  return fmt::format("{}{}{}", requirement.name,
                     requirement.extras.empty() ? "" : fmt::format("[{}]", fmt::join(requirement.extras, ",")),
                     fmt::join(clauses, ","));
}

}  // namespace

bool Lock::has(std::string_view name) const {
  return std::ranges::any_of(packages, [&](const LockedPackage& package) { return package.pin.name == name; });
}

Requirements Lock::constraints_for(const std::vector<int>& python) const {
  std::map<std::string, int> versions;
  for (const LockedPackage& package : packages) ++versions[package.pin.name];
  std::map<std::pair<std::string, std::string>, Requirement> pins;
  for (const auto& [pin, pythons, files] : packages) {
    const bool is_alone = versions[pin.name] == 1;
    if (pin.folder || !pin.address.empty() || (!is_alone && !admits(pythons, python))) continue;
    // The versions of one package are in rising order. Poetry's markers may test extras, which uv would take as unset.
    const std::string marker = is_alone || pin.marker.contains("extra") ? "" : pin.marker;
    (pins[{pin.name, marker}] = pin).marker = marker;
  }
  Requirements constraints;
  for (const auto& [key, pin] : pins) constraints.push_back(pin);
  return constraints;
}

int Lock::packages_without_wheel(int minor) const {
  static const RE2 compiled(R"(-cp3(\d+)-(\w+)-[\w.]*linux[\w.]*\.whl$)");
  std::map<std::string, bool> has_wheel;
  for (const LockedPackage& package : packages) {
    if (std::ranges::any_of(package.files, [](const std::string& file) { return file.ends_with("-any.whl"); }))
      continue;
    for (const std::string& file : package.files) {
      int oldest = 0;
      if (std::string abi; RE2::PartialMatch(file, compiled, &oldest, &abi))
        has_wheel[package.pin.name] |= oldest == minor || (abi == "abi3" && oldest < minor);
    }
  }
  return static_cast<int>(std::ranges::count_if(has_wheel, [](const auto& package) { return !package.second; }));
}

void Lock::refuse_as_stale(std::string_view detail) const {
  throw evidence::Inconclusive(evidence::Reason::lockfile_mismatch,
                               "{} does not match the project's manifests; run `{} lock` and commit the result. {}",
                               path, manager, detail);
}

std::optional<Lock> read_lock(const std::string& folder, TextFiles& files) {
  constexpr std::array<std::pair<const char*, const char*>, 4> k_locks{
      {{"uv.lock", "uv"}, {"poetry.lock", "poetry"}, {"pdm.lock", "pdm"}, {"Pipfile.lock", "pipenv"}}};
  for (const auto& [name, manager] : k_locks) {
    Lock lock{source::path_below(folder, name), manager};
    if (!files.tree().contains(lock.path)) continue;
    const std::string& text = files.text(lock.path);
    lock.sha256 = base::sha256_hex(text);
    if (lock.manager == "pipenv") {
      read_pipenv_lock(base::json_or_null(text), {lock.path, folder}, lock);
    } else {
      read_toml_lock(read_toml(text, lock.path), {lock.path, folder}, lock);
    }
    return lock;
  }
  return std::nullopt;
}

std::optional<std::string> find_difference(const Lock& lock, const Package& package) {
  const auto recorded = lock.locals.find(package.folder);
  if (package.has_dynamic_dependencies || !package.pyproject.contains("project")) return std::nullopt;
  if (recorded == lock.locals.end()) return package.name;
  std::set<std::string> locked;
  std::set<std::string> declared;
  const auto add = [&](const Requirements& requirements, std::set<std::string>& to) {
    for (const Requirement& each : requirements) to.insert(comparable(each));
  };
  add(recorded->second, locked);
  add(package.dependencies, declared);
  for (const RequirementSets* sets : {&package.extras, &package.groups}) {
    for (const auto& [name, requirements] : *sets) add(requirements, declared);
  }
  std::vector<std::string> different;
  std::ranges::set_symmetric_difference(locked, declared, std::back_inserter(different));
  return different.empty() ? std::nullopt : std::optional(different.front());
}

}  // namespace proofgate::ecosystems::python
