#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::runner {

constexpr const char* k_recipe_file = ".proofgate.toml";
constexpr const char* k_recipe_key = "projects";
// How every message ends that finds nothing to run.
constexpr const char* k_recipe_advice =
    "`proofgate init` writes a recipe to .proofgate.toml: give it the commands, and commit it.";

struct RecipeEntry {
  std::string folder;
  // Chooses among the projects of one folder.
  std::optional<std::string> ecosystem;
  ecosystems::Commands commands;
};

// The `[[projects]]` of a commit's .proofgate.toml. Empty where it has none.
using Recipe = std::vector<RecipeEntry>;

// Throws base::UsageError, which names the line.
Recipe parse_recipe(std::string_view text);
// Throws evidence::Inconclusive in its place.
Recipe read_recipe(const source::Tree& tree);

// For a run of another commit's tests: that commit's recipe, with this one's build commands.
Recipe with_builds_of(const Recipe& own, Recipe other);

// Of what it says, whatever its comments and layout.
std::string recipe_hash(const Recipe& recipe);

}  // namespace proofgate::runner
