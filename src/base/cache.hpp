#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "base/folder_checksum.hpp"

namespace proofgate::base {

// A folder of entries, KIND/KEY, that processes share. An entry is made under `drafts/` and renamed into place
// when it is whole, and never changes afterwards. Whoever uses an entry or a draft holds a lock on it, so a draft
// with no lock belongs to a process that died. An entry that no longer matches its checksum counts as missing.
class Cache {
 public:
  // Keeps the entry from being removed.
  struct Entry {
    fs::path path;
    Fd lock;
  };

  // A private folder on the cache's file system, removed on destruction.
  class Draft {
   public:
    explicit Draft(const Cache& cache);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { remove_tree(path_); }
    const fs::path& path() const { return path_; }

   private:
    fs::path path_;
    Fd lock_;
  };

  struct Collected {
    std::uint64_t freed_bytes = 0;
    std::uint64_t kept_bytes = 0;
  };

  explicit Cache(fs::path root) : root_(std::move(root)) {}

  const fs::path& root() const { return root_; }
  // Makes the folder if it is missing.
  fs::path folder(std::string_view kind) const;

  std::optional<Entry> find(std::string_view kind, std::string_view key) const;
  // `make` fills the empty folder that it is given. If it throws, nothing is kept.
  Entry find_or_make(std::string_view kind, std::string_view key,
                     const std::function<void(const fs::path&)>& make) const;

  // Reads every file of an entry that is in use.
  static bool is_whole(const Entry& entry) { return matches_checksum(entry.lock.path(), Scrutiny::thorough); }
  std::vector<fs::path> damaged_entries(Scrutiny scrutiny) const;
  // Frees its name at once. Its files stay until nobody uses them.
  void discard(const fs::path& entry) const;

  // A short text that is slow to work out, kept for `max_age` unless it is empty.
  std::string remember(std::string_view question, std::chrono::hours max_age,
                       const std::function<std::string()>& answer) const;
  // The same, for as long as the file stays as it is.
  std::string remember_of_file(std::string_view question, const fs::path& file,
                               const std::function<std::string()>& answer) const;

  void remove_abandoned_drafts() const;
  // Removes entries that are not in use, the least recently used first, until the rest fit.
  Collected collect(std::uint64_t max_bytes) const;

 private:
  fs::path root_;
};

}  // namespace proofgate::base
