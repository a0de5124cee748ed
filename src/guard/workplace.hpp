#pragma once

#include <functional>
#include <optional>

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "base/time.hpp"
#include "shell/effects.hpp"

namespace proofgate::guard {

// Where an agent works. The guard reads files here, and changes none.
struct Workplace {
  // Follows links, and takes the repository around the folder for the project, or else the folder.
  static Workplace at(const fs::path& folder, const fs::path& home, const base::Deadline& deadline);

  fs::path folder;
  fs::path project;
  fs::path home;
  base::Deadline deadline;
  // Its variables, and its readers of tasks. Screening adds the rest.
  shell::Surroundings surroundings;
  // When the conversation began. What was made since is the agent's own.
  std::optional<base::Time> began;

  // `~` is expanded, and links are followed as far as the path exists.
  fs::path locate(std::string_view path) const;
  // The files that a pattern matches, or else the path itself. Nothing when there are too many to look at.
  std::optional<std::vector<fs::path>> matches(const fs::path& pattern) const;
  // Below the project's folder, and not that folder itself.
  bool in_project(const fs::path& path) const;
  // In a temporary folder or a user's cache, apart from the project and the home.
  bool is_scratch(const fs::path& path) const;
  // Whether the path, and all that is below it, was made during the conversation.
  bool is_new(const fs::path& path) const;
  bool was_written_lately(const fs::path& path) const;
  // As users name it: from the top of the project, if it lies there.
  std::string short_name(const fs::path& path) const;

  // Where each folder that was asked about really is, since a call may name a thousand files in one.
  mutable std::map<std::string, fs::path> real_folders;
};

bool is_present(const fs::path& path);
// Whether one of the path's parts is in that list of programs.txt.
bool has_part_in(std::string_view list, const fs::path& relative);

}  // namespace proofgate::guard
