#pragma once

#include <functional>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/time.hpp"

namespace proofgate::gate {

enum class GitState { committed, changed, untracked, ignored, no_repository };

// Where an agent works. Screening reads files here, and changes none.
struct Workplace {
  // All three are absolute, with links followed. The project is the repository around the folder, or else the folder.
  fs::path folder;
  fs::path project;
  fs::path home;
  base::Environment variables;
  // When the conversation began. What was made since is the agent's own.
  std::function<std::optional<base::Time>()> began = [] { return std::nullopt; };
  std::function<GitState(const fs::path&)> git_state = [](const fs::path&) { return GitState::no_repository; };
  // Empty when there is no such alias.
  std::function<std::string(const fs::path& folder, const std::string& name)> git_alias =
      [](const fs::path&, const std::string&) { return ""; };

  // `~` is expanded, and links are followed as far as the path exists.
  fs::path locate(std::string_view path) const;
  // The files that a pattern matches, or else the path itself.
  std::vector<fs::path> matches(const fs::path& pattern) const;
  // Below the project's folder, and not that folder itself.
  bool in_project(const fs::path& path) const;
  // In a temporary folder or a user's cache, apart from the project and the home.
  bool is_scratch(const fs::path& path) const;
  // Whether the path, and all that is below it, was made during the conversation.
  bool is_new(const fs::path& path) const;
};

// The package.json in the folder; null if there is none that can be read.
Json manifest_in(const fs::path& folder);
bool is_pattern(std::string_view path);
// Whether one of the path's parts is named like what a build or a tool writes again.
bool has_disposable_name(const fs::path& relative);
// The same for secrets, databases and repositories.
bool has_precious_name(const fs::path& relative);

}  // namespace proofgate::gate
