#include "ecosystems/javascript/packages/installed_packages.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/package.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

Json read_installed_manifest(const fs::path& file) {
  try {
    return base::parse_json(base::read_file(file), base::RepeatedNames::last_wins);
  } catch (const base::JsonError&) {
    return nullptr;
  }
}

class PackageFinder {
 public:
  explicit PackageFinder(fs::path top) : top_(std::move(top)) {}

  void look_in_dependencies_of(const std::string& folder) {
    const std::string node_modules = path_below(folder, "node_modules");
    for (const std::string& name : subfolders(node_modules)) {
      const std::string child = path_below(node_modules, name);
      if (name == ".pnpm" || name == ".bun" || name == ".store") {
        look_in_slots(child);
      } else if (name.starts_with('@')) {
        for (const std::string& scoped : subfolders(child)) add(path_below(child, scoped));
      } else {
        add(child);
      }
    }
  }

  // A folder for each package, which links or Plug'n'Play lead to.
  void look_in_slots(const std::string& folder) {
    for (const std::string& slot : subfolders(folder)) {
      look_in_dependencies_of(path_below(folder, slot));
      if (base::contains(subfolders(path_below(folder, slot)), "package")) add(path_below(folder, slot + "/package"));
    }
  }

  std::vector<Manifest> take_found() { return std::move(found_); }

 private:
  std::vector<std::string> subfolders(const std::string& folder) const {
    std::vector<std::string> names;
    if (!is_directory(symlink_status(top_ / folder))) return names;
    for (const fs::path& child : base::list_folder(top_ / folder)) {
      if (is_directory(symlink_status(child))) names.push_back(child.filename());
    }
    return names;
  }

  void add(const std::string& folder) {
    const fs::path file = top_ / folder / "package.json";
    if (!is_regular_file(symlink_status(file))) return;
    const Json manifest = read_installed_manifest(file);
    Json kept;
    for (const char* name : {"name", "version", "gypfile"}) {
      if (const Json& value = base::member(manifest, name); value.is_primitive()) kept[name] = value;
    }
    // For its scripts' variables.
    for (const char* name : {"config", "engines", "bin"}) {
      if (const Json& value = base::member(manifest, name); !value.is_null()) kept[name] = value;
    }
    for (const char* kind : {"dependencies", "optionalDependencies"}) {
      for (const auto& [name, range] : base::members(base::member(manifest, kind))) kept[kind][name] = nullptr;
    }
    for (const char* event : k_install_events) {
      if (const auto text = base::string_member(base::member(manifest, "scripts"), event))
        kept["scripts"][event] = *text;
    }
    if (fits_this_platform(manifest))
      found_.push_back({folder, kept, exists(symlink_status(top_ / folder / "binding.gyp"))});
    look_in_dependencies_of(folder);
  }

  fs::path top_;
  std::vector<Manifest> found_;
};

}  // namespace

std::vector<Manifest> packages_with_install_scripts(const fs::path& top, const std::vector<std::string>& folders) {
  PackageFinder finder(top);
  for (const std::string& folder : folders) finder.look_in_dependencies_of(folder);
  if (is_directory(symlink_status(top / ".yarn"))) finder.look_in_slots(".yarn/unplugged");
  auto packages = dependencies_first(finder.take_found());
  std::erase_if(packages, [](const Manifest& package) {
    return std::ranges::none_of(k_install_events, [&](const char* event) { return package.script(event).has_value(); });
  });
  return packages;
}

}  // namespace proofgate::ecosystems::javascript
