#pragma once

#include "app/application.hpp"

namespace proofgate::app {

struct FirstRecipe {
  fs::path file;
  std::vector<evidence::SignedProject> projects;
};

// Adds the projects of HEAD to the .proofgate.toml of the repository around the folder, and keeps what the file holds.
// Throws base::UsageError when that has a recipe already.
FirstRecipe write_first_recipe(const Application& application, const fs::path& folder, const base::Deadline& deadline);

}  // namespace proofgate::app
