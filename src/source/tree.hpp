#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>

#include "base/cache.hpp"
#include "source/git.hpp"
#include "source/paths.hpp"

namespace proofgate::source {

struct SizeLimits {
  std::uint64_t bytes = 512 * base::k_mib;
  std::uint64_t files = 100'000;
};

enum class EntryKind { file, link, submodule };

struct TreeEntry {
  EntryKind kind;
  std::string object;
  std::uint64_t size;
};

// The files of one commit, read from git's objects. Nothing is checked out on the host.
// Throws evidence::Inconclusive for a commit past its limits, or with paths that no checkout can hold.
class Tree {
 public:
  static constexpr std::uint64_t k_max_read_bytes = 32 * base::k_mib;

  Tree(Git git, std::string commit, const SizeLimits& limits, const base::Deadline& deadline,
       std::optional<base::Cache::Entry> cached = std::nullopt);

  // The same commit, with paths that start in one of its folders. It must not outlive this tree.
  Tree below(const std::string& inner) const;
  // Where its paths start, from the commit's top.
  const std::string& folder() const { return folder_; }
  // The whole commit.
  const Tree& top() const { return top_ == nullptr ? *this : *top_; }

  const std::string& commit() const { return commit_; }
  const std::map<std::string, TreeEntry, std::less<>>& entries() const { return entries_; }
  std::uint64_t total_bytes() const { return total_bytes_; }
  bool contains(std::string_view path) const { return entries_.contains(path); }
  // Every path below a folder.
  std::vector<std::string> paths_in(const std::string& folder) const;

  // The content of those paths that are files, or links to files of the same commit.
  std::map<std::string, std::string> read_all(std::span<const std::string> paths) const;
  std::optional<std::string> read(const std::string& path) const;
  // From each link that leads to a folder of this tree, other than one above the link, to that folder.
  std::map<std::string, std::string> folder_links() const;
  std::chrono::sys_seconds commit_time() const;

  // A git pack of the commit and its files, without history. Only of a whole tree.
  void write_pack(int descriptor) const;

 private:
  Tree(const Tree& outer, const std::string& inner);

  std::map<std::string, std::string> read_objects(std::span<const std::string> paths, bool follows_links) const;
  void add_entry(std::string_view record, const SizeLimits& limits);

  Git git_;
  std::string commit_;
  std::string folder_;
  const Tree* top_ = nullptr;
  base::Deadline deadline_;
  std::optional<base::Cache::Entry> cached_;
  std::map<std::string, TreeEntry, std::less<>> entries_;
  std::vector<std::string> folder_objects_;
  std::uint64_t total_bytes_ = 0;
};

}  // namespace proofgate::source
