#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "base/cache.hpp"
#include "evidence/reason.hpp"
#include "source/git.hpp"
#include "source/paths.hpp"

namespace proofgate::source {

struct SizeLimits {
  std::uint64_t bytes = 512 * base::k_mib;
  std::uint64_t files = 100'000;
};

// A submodule is an entry only while its files are not in the tree.
enum class EntryKind { file, link, submodule };

struct TreeEntry {
  EntryKind kind;
  std::string object;
  std::uint64_t size;
  // Which of the tree's parts holds it.
  std::size_t part = 0;
  bool is_executable = false;
};

// A commit, and the repository on this machine that holds its files.
struct StoredCommit {
  Git git;
  std::string commit;
  // Null unless that repository is in the cache.
  std::shared_ptr<base::Cache::Entry> cached;
};

// The commit itself, or one of its submodules. Paths are from the commit's top.
struct TreePart {
  StoredCommit stored;
  std::string folder;
  // Of a submodule that came from GitHub.
  std::string url;
  // From its own submodules' paths to their commits.
  std::map<std::string, std::string> pins;
  std::map<std::string, TreeEntry> links;
  std::vector<std::string> folder_objects;
};

// The files of one commit and its submodules, read from git's objects. Nothing is checked out on the host.
// Throws evidence::Inconclusive for a commit past its limits, or with paths that no checkout can hold.
class Tree {
 public:
  static constexpr std::uint64_t k_max_read_bytes = 32 * base::k_mib;

  Tree(StoredCommit stored, const SizeLimits& limits, const base::Deadline& deadline);

  // These three are for a whole tree, before it is shared.
  void add_part(TreePart part, const SizeLimits& limits);
  void set_refusal(const evidence::Inconclusive& refusal) { refusal_ = refusal; }
  void set_mirror(std::optional<std::string> mirror) { mirror_ = std::move(mirror); }
  // What stands in for GitHub in the addresses that its files name.
  const std::optional<std::string>& mirror() const { return top().mirror_; }
  // Why a submodule's files are missing.
  const std::optional<evidence::Inconclusive>& refusal() const { return top().refusal_; }
  // The commit, then each submodule after the one that holds it.
  const std::vector<TreePart>& parts() const { return *parts_; }
  // The innermost one that a path lies in, whether or not there is such a file.
  std::size_t part_of(std::string_view path) const;

  // The same commit, with paths that start in one of its folders. It must not outlive this tree.
  Tree below(const std::string& inner) const;
  // Where its paths start, from the commit's top.
  const std::string& folder() const { return folder_; }
  // The whole commit.
  const Tree& top() const { return top_ == nullptr ? *this : *top_; }

  const std::string& commit() const { return parts_->front().stored.commit; }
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

  // A git pack of one part's commit and files, without history. Only of a whole tree.
  void write_pack(int descriptor, std::size_t part = 0) const;

 private:
  Tree(const Tree& outer, const std::string& inner);

  // From each link's path, from the commit's top, to its target.
  std::map<std::string, std::string> link_targets() const;
  void add_entry(std::string_view record, const SizeLimits& limits);

  std::shared_ptr<std::vector<TreePart>> parts_ = std::make_shared<std::vector<TreePart>>();
  std::string folder_;
  const Tree* top_ = nullptr;
  base::Deadline deadline_;
  std::optional<evidence::Inconclusive> refusal_;
  std::optional<std::string> mirror_;
  std::map<std::string, TreeEntry, std::less<>> entries_;
  std::uint64_t total_bytes_ = 0;
};

}  // namespace proofgate::source
