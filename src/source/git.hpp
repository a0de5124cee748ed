#pragma once

#include "base/process.hpp"

namespace proofgate::source {

// The git command line, set up so that it never prompts and never runs a program that a repository names.
class Git {
 public:
  // For a git directory. Only a repository of our own may be given the network.
  enum class Reach { disk_only, network };
  Git(fs::path git_directory, Reach reach) : directory_(std::move(git_directory)), reach_(reach) {}

  // From here on it finds objects in that folder too, once it exists.
  void add_objects(fs::path folder) { more_objects_ = std::move(folder); }
  // A submodule's git directory names its working tree, and git fails when that is gone.
  Git ignoring_working_tree() const;

  base::Command command(std::initializer_list<std::string> arguments) const;
  base::ProcessResult run(std::initializer_list<std::string> arguments, const base::Deadline& deadline) const;
  // Throws base::Error, with git's own words, when it fails.
  static std::string output(const base::Command& command, const base::Deadline& deadline);

  // Comparing a file with the index runs its clean filter, which is a command from the repository's configuration.
  void turn_off_filters(base::Command& command, const base::Deadline& deadline) const;

  // The commit that a revision names.
  std::optional<std::string> find_commit(const std::string& revision, const base::Deadline& deadline) const;

 private:
  // Empty: git finds it from the command's directory.
  fs::path directory_;
  Reach reach_;
  fs::path more_objects_;
  bool ignores_working_tree_ = false;
};

}  // namespace proofgate::source
