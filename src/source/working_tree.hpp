#pragma once

#include <map>
#include <set>

#include "base/time.hpp"
#include "source/git.hpp"

namespace proofgate::source {

// The nearest folder, from this one up, that holds a `.git`. It starts no program, so every hook call can ask.
std::optional<fs::path> repository_around(const fs::path& folder);

enum class FileState { committed, changed, untracked, ignored };
// By paths from the top. A folder of which git has nothing stands for all that is in it.
using FileStates = std::map<std::string, FileState>;

// A checkout as it is now, unlike the commits that a Repository opens. Nothing here writes, or runs a program that the
// repository names. A question that git cannot answer throws base::Error.
class WorkingTree {
 public:
  struct Ref {
    std::string name;
    std::string commit;
    // Of an annotated tag.
    std::optional<base::Time> tagged_at;
  };

  WorkingTree(fs::path top, base::Deadline deadline) : top_(std::move(top)), deadline_(std::move(deadline)) {}

  const fs::path& top() const { return top_; }
  // Filters are the caller's to turn off.
  base::Command command(std::initializer_list<std::string> arguments) const;
  std::optional<std::string> commit(const std::string& revision) const;
  // Where HEAD was then, or as far back as the reflog goes.
  std::optional<std::string> commit_at(base::Time time) const;
  // Empty when HEAD is detached.
  std::string branch() const;
  // Branches or tags, by a pattern such as refs/tags/*.
  std::vector<Ref> refs(const std::string& pattern) const;
  // Those that a tag contains, and no remote-tracking branch.
  std::set<std::string> commits_on_no_remote() const;
  // git's configuration, by names such as push.default. A name that is set twice has its last value.
  std::map<std::string, std::string> settings() const;

  // Files at or below the path that differ from HEAD or are new, those that git was told not to look at included.
  std::vector<std::string> changed_files(const fs::path& path) const;
  // Files below the folder that git does not track, relative to it, less those that match one of the
  // patterns, or one in a file of that name. Patterns are as in .gitignore.
  std::vector<std::string> untracked_files(const fs::path& folder, const std::vector<std::string>& patterns,
                                           const std::string& ignore_file = "") const;
  // Of all that lies at or below the paths, and perhaps more.
  FileStates file_states(const std::vector<fs::path>& paths) const;

 private:
  FileStates states_below(const std::set<std::string>& paths, const char* ignored) const;
  std::optional<std::string> answer(std::initializer_list<std::string> arguments) const;

  fs::path top_;
  base::Deadline deadline_;
};

}  // namespace proofgate::source
