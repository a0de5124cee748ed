#include "runner/discovery.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::runner {
namespace {

using ecosystems::Ecosystem;
using KnownProjects = std::vector<KnownProject>;

bool any_has_folder(const KnownProjects& projects, const std::string& folder) {
  return std::ranges::any_of(projects, [&](const KnownProject& project) { return project.has_folder(folder); });
}

KnownProjects discover(const Catalog& catalog, const source::Tree& tree) {
  KnownProjects projects;
  KnownProjects yielding;
  for (const Ecosystem* ecosystem : catalog.all()) {
    for (ecosystems::Found& found : ecosystem->discover(tree)) {
      const bool is_in_submodule = tree.part_of(found.folder) != tree.part_of("");
      if (!is_in_submodule) (found.yields ? yielding : projects).push_back({std::move(found), ecosystem});
    }
  }
  for (KnownProject& project : yielding) {
    if (!any_has_folder(projects, project.folder)) projects.push_back(std::move(project));
  }
  return projects;
}

void discover_in(const std::string& folder, const Catalog& catalog, const source::Tree& tree, KnownProjects& projects) {
  if (folder.empty() || any_has_folder(projects, folder)) return;
  for (KnownProject& project : discover(catalog, tree.below(folder))) {
    if (!project.folder.empty()) continue;
    project.folder = folder;
    for (std::string& part : project.parts) part = source::path_below(folder, part);
    projects.push_back(std::move(project));
  }
}

[[noreturn]] void refuse_entry(const RecipeEntry& entry, std::string_view problem) {
  throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                               "Mend the recipe and commit it: the project \"{}\" in {} {}.",
                               source::folder_text(entry.folder), k_recipe_file, problem);
}

// With no `ecosystem`, an entry means all the projects of its folder, or with a command the first of them.
std::vector<KnownProject*> projects_meant_by(const RecipeEntry& entry, const Catalog& catalog,
                                             KnownProjects& projects) {
  std::vector<KnownProject*> meant;
  for (KnownProject& project : projects) {
    if (project.folder == entry.folder) meant.push_back(&project);
  }
  const Ecosystem& system = catalog.for_commands();
  const bool wants_system = entry.ecosystem == system.name();
  if (entry.ecosystem && !wants_system) {
    std::erase_if(meant, [&](const KnownProject* project) { return project->kind != *entry.ecosystem; });
    if (meant.empty())
      refuse_entry(entry, fmt::format("has no manifest of {}; leave out `ecosystem`", *entry.ecosystem));
  }
  if (meant.empty()) {
    if (!entry.commands.has_command())
      refuse_entry(entry, "has no manifest of its own, so it needs a `build` or a `test` command");
    return {&projects.emplace_back(KnownProject{{system.name(), entry.folder}, &system})};
  }
  if (wants_system) {
    const auto own = std::ranges::find(meant, &system, &KnownProject::ecosystem);
    meant = {own == meant.end() ? meant.front() : *own};
    meant.front()->ecosystem = &system;
    meant.front()->skill = nullptr;
  }
  if (entry.commands.has_command()) meant.resize(1);
  return meant;
}

void add_below(const std::string& folder, const evidence::TestSuite& part, evidence::TestSuite& suite) {
  const auto add = [&](const auto& from, auto& to) {
    for (const auto& [key, value] : from) to.emplace(source::path_below(folder, key), value);
  };
  add(part.tests, suite.tests);
  add(part.scripts, suite.scripts);
  add(part.configuration, suite.configuration);
  add(part.runners, suite.runners);
  for (const std::string& package : part.packages) suite.packages.insert(source::path_below(folder, package));
  if (!folder.empty()) suite.packages.insert(folder);
}

}  // namespace

bool KnownProject::has_folder(const std::string& other) const {
  return folder == other || base::contains(parts, other);
}

std::string KnownProject::signed_folder() const {
  return base::printable(base::head(source::folder_text(folder), 1000));
}

KnownProjects find_projects(const Catalog& catalog, const source::Tree& tree, const Recipe& recipe,
                            const std::optional<std::string>& named_folder) {
  KnownProjects projects = discover(catalog, tree);
  for (const RecipeEntry& entry : recipe) {
    if (tree.paths_in(entry.folder).empty()) refuse_entry(entry, "is no folder of the commit");
    discover_in(entry.folder, catalog, tree, projects);
    for (KnownProject* project : projects_meant_by(entry, catalog, projects)) {
      if (std::exchange(project->is_in_recipe, true)) refuse_entry(entry, "stands twice");
      project->commands = entry.commands;
    }
  }
  if (named_folder) discover_in(*named_folder, catalog, tree, projects);
  std::ranges::stable_sort(projects, {}, &KnownProject::folder);
  return projects;
}

Recipe read_recipe_or_none(const Catalog& catalog, const source::Tree& tree) {
  try {
    Recipe recipe = read_recipe(tree);
    if (!recipe.empty()) find_projects(catalog, tree, recipe);
    return recipe;
  } catch (const evidence::Inconclusive&) {
    return {};
  }
}

std::string list_of(const std::vector<std::string>& texts) {
  constexpr std::size_t k_shown = 10;
  return fmt::format("{}{}", fmt::join(std::span(texts).first(std::min(texts.size(), k_shown)), ", "),
                     texts.size() > k_shown ? " and more" : "");
}

evidence::TestSuite find_test_suite(const source::Tree& tree, const Recipe& recipe, const KnownProjects& projects) {
  evidence::TestSuite suite;
  for (const KnownProject& project : projects) {
    if (project.can_run())
      add_below(project.folder, project.ecosystem->test_suite(tree.below(project.folder), project.commands), suite);
  }
  if (!recipe.empty()) suite.configuration[fmt::format("{}#{}", k_recipe_file, k_recipe_key)] = recipe_hash(recipe);
  return suite;
}

evidence::TestSuite find_test_suite(const Catalog& catalog, const source::Tree& tree) {
  const Recipe recipe = read_recipe_or_none(catalog, tree);
  return find_test_suite(tree, recipe, find_projects(catalog, tree, recipe));
}

}  // namespace proofgate::runner
