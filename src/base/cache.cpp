#include "base/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/path_lock.hpp"
#include "base/random.hpp"

namespace proofgate::base {
namespace {

constexpr std::string_view k_drafts = "drafts";

struct StoredEntry {
  fs::file_time_type last_use;
  fs::path path;
  std::uint64_t bytes;
};

// Links between entries are left out.
std::vector<fs::path> entry_paths(const fs::path& root) {
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const fs::path& kind : list_folder(root)) {
    if (kind.filename() == k_drafts) continue;
    std::ranges::copy_if(list_folder(kind), std::back_inserter(paths),
                         [&](const fs::path& path) { return !is_symlink(path, ignored); });
  }
  return paths;
}

std::vector<StoredEntry> stored_entries(const fs::path& root) {
  std::vector<StoredEntry> entries;
  std::error_code ignored;
  for (const fs::path& path : entry_paths(root))
    entries.push_back({last_write_time(path, ignored), path, disk_usage(path)});
  std::ranges::sort(entries, {}, &StoredEntry::last_use);
  return entries;
}

void remove_dangling_links(const fs::path& root) {
  std::error_code ignored;
  for (const fs::path& kind : list_folder(root)) {
    for (const fs::path& path : list_folder(kind)) {
      if (!exists(path, ignored)) remove(path, ignored);
    }
  }
}

}  // namespace

Cache::Draft::Draft(const Cache& cache) {
  // Another process may sweep the folder away before it is locked.
  while (lock_.get() < 0) {
    path_ = cache.folder(k_drafts) / random_uuid();
    create_directory(path_);
    if (auto lock = lock_path(path_, LOCK_EX)) {
      lock_ = std::move(*lock);
    } else if (exists(path_)) {
      throw Error(fmt::format("cannot lock {}; keep the cache on a local file system", path_.string()));
    }
  }
}

fs::path Cache::folder(std::string_view kind) const {
  make_private_folder(root_);
  make_private_folder(root_ / kind);
  return root_ / kind;
}

std::optional<Cache::Entry> Cache::find(std::string_view kind, std::string_view key) const {
  fs::path path = root_ / kind / key;
  auto lock = lock_path(path, LOCK_SH);
  if (!lock) return std::nullopt;
  if (!matches_checksum(lock->path(), Scrutiny::quick)) {
    // Unless another process has already put a new one in its place.
    if (std::error_code gone; equivalent(path, lock->path(), gone)) discard(path);
    return std::nullopt;
  }
  futimens(lock->get(), nullptr);
  return Entry{std::move(path), std::move(*lock)};
}

Cache::Entry Cache::find_or_make(std::string_view kind, std::string_view key,
                                 const std::function<void(const fs::path&)>& make) const {
  if (auto entry = find(kind, key)) return std::move(*entry);

  const Draft draft(*this);
  const fs::path made = draft.path() / "entry";
  create_directory(made);
  make(made);
  record_checksum(made);
  Entry entry{folder(kind) / key, Fd::open(made, O_RDONLY)};
  if (flock(entry.lock.get(), LOCK_SH) == 0 &&
      renameat2(AT_FDCWD, made.c_str(), AT_FDCWD, entry.path.c_str(), RENAME_NOREPLACE) == 0) {
    return entry;
  }
  const int number = errno;
  if (auto rival = find(kind, key)) return std::move(*rival);
  throw_errno("cannot store " + entry.path.string(), number);
}

std::vector<fs::path> Cache::damaged_entries(Scrutiny scrutiny) const {
  std::vector<fs::path> damaged;
  for (const fs::path& path : entry_paths(root_)) {
    std::error_code gone;
    const auto lock = is_directory(path, gone) ? lock_path(path, LOCK_SH) : std::nullopt;
    if (lock && !matches_checksum(lock->path(), scrutiny)) damaged.push_back(path);
  }
  return damaged;
}

void Cache::discard(const fs::path& entry) const {
  std::error_code gone;
  fs::rename(entry, folder(k_drafts) / random_uuid(), gone);
}

std::string Cache::remember(std::string_view question, std::chrono::hours max_age,
                            const std::function<std::string()>& answer) const {
  const fs::path path = folder("answers") / sha256_hex(question);
  std::error_code absent;
  if (const auto written = last_write_time(path, absent);
      !absent && written + max_age > fs::file_time_type::clock::now()) {
    if (auto known = read_file_if_present(path); known && !known->empty()) return *known;
  }
  std::string text = answer();
  replace_file(path, text);
  return text;
}

std::string Cache::remember_of_file(std::string_view question, const fs::path& file,
                                    const std::function<std::string()>& answer) const {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) throw_errno("cannot read " + file.string());
  return remember(fmt::format("{} {} {} {} {}.{}", question, file.string(), status.st_ino, status.st_size,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec),
                  std::chrono::days(365), answer);
}

void Cache::remove_abandoned_drafts() const {
  for (const fs::path& draft : list_folder(root_ / k_drafts)) {
    if (const auto lock = lock_path(draft, LOCK_EX | LOCK_NB)) remove_tree(draft);
  }
}

Cache::Collected Cache::collect(std::uint64_t max_bytes) const {
  remove_abandoned_drafts();
  const auto entries = stored_entries(root_);
  Collected result;
  for (const StoredEntry& entry : entries) result.kept_bytes += entry.bytes;

  const Draft bin(*this);
  for (const StoredEntry& entry : entries) {
    if (result.kept_bytes <= max_bytes) break;
    const auto lock = lock_path(entry.path, LOCK_EX | LOCK_NB);
    if (!lock) continue;
    // Moved first, so that an interruption cannot leave part of an entry under its name.
    fs::rename(entry.path, bin.path() / random_uuid());
    result.kept_bytes -= entry.bytes;
    result.freed_bytes += entry.bytes;
  }
  remove_dangling_links(root_);
  return result;
}

}  // namespace proofgate::base
