#include "app/runs/links.hpp"

#include "base/text.hpp"

namespace proofgate::app {
namespace {

// The longest start that is a ref. Without one, the first part can only be a commit's id.
std::string ref_of_link(const std::string& link, source::Repository& repository, const base::Deadline& deadline) {
  std::string name = link;
  while (name.contains('/') && !repository.has_ref(name, deadline)) name.resize(name.rfind('/'));
  return name;
}

std::string project_around(std::string folder, const source::Tree& tree, const runner::Catalog& catalog) {
  for (; !folder.empty(); folder = source::folder_of(folder)) {
    try {
      // A folder in the top-most project, or in one of its workspaces, means the repository.
      const runner::Plan plan(catalog, tree, folder);
      return plan.is_lone_project() ? "" : folder;
    } catch (const runner::NoSuchProject&) {
      continue;
    }
  }
  return folder;
}

}  // namespace

source::Location follow_link(source::Location location, source::Repository& repository, const runner::Catalog& catalog,
                             const base::Deadline& deadline) {
  const std::string link = std::exchange(location.link, {});
  if (link.empty()) return location;
  const std::string ref = ref_of_link(link, repository, deadline);
  if (!location.ref) location.ref = ref;
  if (ref == link) return location;

  const source::Tree tree = repository.open(repository.resolve(ref, deadline), deadline);
  const auto path = source::read_folder(link.substr(ref.size() + 1));
  if (!path || (!path->empty() && !tree.contains(*path) && tree.paths_in(*path).empty())) {
    throw evidence::Inconclusive(evidence::Reason::ref_not_found, "{} has no \"{}\" at {}. Check the link.",
                                 repository.url(), base::printable(link.substr(ref.size() + 1)), base::printable(ref));
  }
  const std::string folder = tree.contains(*path) ? source::folder_of(*path) : *path;
  if (location.project) {
    location.project = source::read_folder(source::path_below(folder, *location.project));
  } else if (std::string project = project_around(folder, tree, catalog); !project.empty()) {
    location.project = std::move(project);
  }
  return location;
}

}  // namespace proofgate::app
