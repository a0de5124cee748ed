#pragma once

#include "source/location.hpp"
#include "source/tree.hpp"

namespace proofgate::source {

// Names a snapshot in place of a ref, and is signed as its branch. No ref of git's has a space.
constexpr const char* k_working_tree = "working tree";

// Throws base::UsageError when both are asked for, or the location has no working tree.
std::optional<std::string> ref_or_working_tree(const Location& location, std::optional<std::string> ref,
                                               bool wants_working_tree);

// A working tree as a commit: with new files, and without ignored ones. It is a child of HEAD, and so never HEAD
// itself.
struct Snapshot {
  std::string commit;
  // The same for the same files, wherever HEAD is.
  std::string tree;
};

// The snapshots of one working tree. Their objects are in a folder of ours, which is read beside the repository's own.
// Nothing in the repository is written, and none of its hooks, filters or monitors run.
class Snapshots {
 public:
  // `root` holds those of all working trees.
  Snapshots(const fs::path& root, fs::path top);

  // Costs little more than `git status` while nothing changes. Throws evidence::Inconclusive past a limit.
  Snapshot take(const SizeLimits& limits, const base::Deadline& deadline) const;
  bool holds(const std::string& commit) const;
  fs::path objects() const { return folder_ / "objects"; }

 private:
  fs::path top_;
  fs::path folder_;
};

// Removes the objects that no snapshot has needed for that long.
void expire_snapshots(const fs::path& root, std::chrono::days age);

}  // namespace proofgate::source
