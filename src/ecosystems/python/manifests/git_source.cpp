#include "ecosystems/python/manifests/git_source.hpp"

#include "base/text.hpp"

namespace proofgate::ecosystems::python {

std::string git_address(std::string_view url, const Json& table) {
  std::string address = fmt::format("{}{}", url.starts_with("git+") ? "" : "git+", url);
  for (const char* key : {"resolved_reference", "revision", "rev", "tag", "branch", "ref"}) {
    const auto ref = base::string_member(table, key);
    if (!ref) continue;
    address += "@" + *ref;
    break;
  }
  const auto folder = base::string_member(table, "subdirectory");
  return folder ? address + "#subdirectory=" + *folder : address;
}

GitSource GitSource::read(const Requirement& requirement, const source::Tree& tree) {
  const auto [location, options] = base::cut(std::string_view(requirement.address).substr(4), "#");
  std::string address(location);
  std::string ref;
  // An @ before the path ends a login.
  const std::size_t path = location.find('/', location.contains("://") ? location.find("://") + 3 : 0);
  if (path != std::string_view::npos && location.find('@', path) != std::string_view::npos) {
    address = location.substr(0, location.find('@', path));
    ref = location.substr(address.size() + 1);
  }
  std::string name = requirement.name;
  std::string folder;
  for (const std::string_view option : base::split(options, '&')) {
    const auto [key, value] = base::cut(option, "=");
    if (key == "egg" && name.empty()) name = normalized_name(value.substr(0, value.find_first_of("[=<>")));
    if (key == "subdirectory") folder = value;
  }
  const auto inside = source::read_folder(folder);
  if (!inside) {
    throw evidence::Inconclusive(evidence::Reason::non_registry_dependency,
                                 "{} names the subdirectory {}, which leaves its repository.", requirement.file,
                                 folder);
  }
  GitSource found{supply::GitDependency::read(name.empty() ? "A package" : name, address, ref, "", tree), *inside};
  found.dependency.name = name;
  return found;
}

}  // namespace proofgate::ecosystems::python
