#include "ecosystems/javascript/packages/git_packages.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

std::vector<supply::GitDependency> dependencies_of(const std::vector<GitPackage>& packages) {
  std::vector<supply::GitDependency> dependencies(packages.size());
  std::ranges::transform(packages, dependencies.begin(), &GitPackage::dependency);
  return dependencies;
}

void add_entry_points(const Json& value, std::vector<std::string>& paths) {
  if (value.is_string()) paths.push_back(value.get<std::string>());
  if (!value.is_structured()) return;
  for (const Json& inner : value) add_entry_points(inner, paths);
}

// Managers run these scripts when they take a package from git, with development dependencies that no lockfile names.
std::optional<std::string> unbuilt_file(const Json& manifest, const source::Tree& tree) {
  const auto has_script = [&](const char* name) { return base::member(manifest, "scripts").contains(name); };
  if (std::ranges::none_of(std::array{"prepare", "prepack", "prepublish"}, has_script)) return std::nullopt;
  std::vector<std::string> paths;
  for (const char* member : {"main", "bin", "exports"}) add_entry_points(base::member(manifest, member), paths);
  for (const std::string& path : paths) {
    const std::string start = source::read_folder(base::cut(path, "*").first).value_or("");
    const auto first = tree.entries().lower_bound(start);
    if (first == tree.entries().end() || !first->first.starts_with(start)) return path;
  }
  return std::nullopt;
}

}  // namespace

std::optional<GitSpec> GitSpec::parse(std::string_view text) {
  static const RE2 archive(
      R"(https://(?:codeload\.)?github\.com/([\w-]+/[\w.-]+)/(?:tar\.gz|archive|tarball)/([^#?]+?)(?:\.tar\.gz)?)");
  static const RE2 shorthand(R"((?:(github|gitlab|bitbucket):)?(\w[\w-]*/[\w.-]+))");
  static const RE2 whole(
      R"((?:git(?:\+\w+)?|ssh)://.*|git@[\w.-]+:.*|https?://(?:.*\.git|(?:www\.)?github\.com/[\w-]+/[\w.-]+/?))");
  const auto [address, fragment] = base::cut(base::trim(text), "#");
  GitSpec spec;
  std::string host;
  std::string name;
  if (RE2::FullMatch(address, archive, &name, &spec.ref)) {
    spec.address = "https://github.com/" + name;
  } else if (RE2::FullMatch(address, shorthand, &host, &name) && !name.ends_with(".tgz")) {
    spec.address =
        fmt::format("https://{}.{}/{}", host.empty() ? "github" : host, host == "bitbucket" ? "org" : "com", name);
  } else if (RE2::FullMatch(address, whole)) {
    spec.address = address;
  } else {
    return std::nullopt;
  }
  static const RE2 next_part(R"((?:&|::)?(?:(path):/?|(?:commit|tag|head)=)?([^&]+?)(?:&|::|$))");
  re2::StringPiece rest(fragment);
  for (std::string kind, value; RE2::Consume(&rest, next_part, &kind, &value);)
    (kind.empty() ? spec.ref : spec.folder) = value;
  return spec;
}

std::string git_tarball_path(std::string_view name) { return fmt::format("-/git/{}.tgz", name); }

std::string git_tarball_address(std::string_view name) { return k_sandbox_registry + git_tarball_path(name); }

std::map<std::string, std::string> redirect_git_specs(Json& dependent) {
  std::map<std::string, std::string> asked;
  for (const std::string_view kind :
       {"dependencies", "devDependencies", "optionalDependencies", "requires", "overrides", "resolutions"}) {
    if (!base::member(dependent, kind).is_object()) continue;
    for (auto& [name, wanted] : dependent[kind].get_ref<Json::object_t&>()) {
      if (!wanted.is_string() || !GitSpec::parse(wanted.get_ref<const std::string&>())) continue;
      if (kind.ends_with("ependencies")) asked[name] = wanted.get<std::string>();
      wanted = git_tarball_address(name);
    }
  }
  return asked;
}

GitPackage GitPackage::read(const std::string& name, const GitSpec& spec, const source::Tree& tree) {
  const auto folder = source::read_folder(spec.folder);
  if (!folder || spec.ref.contains(':') || spec.ref.contains('=')) {
    throw Inconclusive(
        Reason::non_registry_dependency,
        "{} asks git for \"{}\", and Proofgate takes only a commit, a branch or a tag. Name one of those.", name,
        folder ? spec.ref : spec.folder);
  }
  return {supply::GitDependency::read(name, spec.address, spec.ref, "", tree), *folder};
}

GitPackages::GitPackages(const std::vector<GitPackage>& packages, const supply::Context& context)
    : dependencies_(dependencies_of(packages), context) {
  for (const auto& [dependency, folder] : packages) names_to_folders_[dependency.name] = folder;
}

const std::map<std::string, std::string>& GitPackages::tarballs() {
  for (const supply::GitDependency& dependency : dependencies_.all()) {
    if (tarballs_.contains(dependency.name)) continue;
    const source::Tree whole = dependencies_.files_of(dependency);
    const source::Tree files = whole.below(names_to_folders_.at(dependency.name));
    const Json manifest = base::json_or_null(files.read("package.json").value_or(""));
    if (!manifest.is_object()) {
      throw Inconclusive(Reason::non_registry_dependency, "{} has no readable package.json at {}; pin another commit.",
                         dependency.url, dependency.commit);
    }
    if (const auto file = unbuilt_file(manifest, files)) {
      throw Inconclusive(Reason::non_registry_dependency,
                         "{} comes from git without {}, and Proofgate does not run the script that would build that. "
                         "Depend on a published version, or on a commit that holds its build.",
                         dependency.name, *file);
    }
    tarballs_[dependency.name] = dependencies_.archive_of(files);
  }
  return tarballs_;
}

}  // namespace proofgate::ecosystems::javascript
