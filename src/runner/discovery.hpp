#pragma once

#include "runner/catalog.hpp"
#include "runner/recipe.hpp"

namespace proofgate::runner {

// A project of a commit, with what the recipe says of it.
struct KnownProject : ecosystems::Found {
  const ecosystems::Ecosystem* ecosystem;
  ecosystems::Commands commands;
  bool is_in_recipe = false;

  bool can_run() const { return !ecosystem->needs_commands() || commands.has_command(); }
  const ecosystems::SkillFile& skill_file() const { return skill != nullptr ? *skill : ecosystem->skill_file(); }
  bool has_folder(const std::string& other) const;
  // As a receipt spells it.
  std::string signed_folder() const;
  std::string text() const { return kind + " in " + signed_folder(); }
};

// What every ecosystem finds and what the recipe names, by folder. Discovery passes over examples and the like, but not
// over the folder that a caller names. Throws evidence::Inconclusive for a recipe that does not fit the tree.
std::vector<KnownProject> find_projects(const Catalog& catalog, const source::Tree& tree, const Recipe& recipe,
                                        const std::optional<std::string>& named_folder = std::nullopt);

// Empty in place of one that is broken. No receipt can be had with that, but the commit still has its projects.
Recipe read_recipe_or_none(const Catalog& catalog, const source::Tree& tree);

// For people: the first few.
std::string list_of(const std::vector<std::string>& texts);

// Of those that can run. The recipe is a part of its configuration.
evidence::TestSuite find_test_suite(const source::Tree& tree, const Recipe& recipe,
                                    const std::vector<KnownProject>& projects);
// The same for all the projects of any commit.
evidence::TestSuite find_test_suite(const Catalog& catalog, const source::Tree& tree);

}  // namespace proofgate::runner
