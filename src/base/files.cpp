#include "base/files.hpp"

#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/random.hpp"

namespace proofgate::base {
namespace {

// Unlike the standard iterator, fts goes on when entries vanish under it.
template <typename Visit>
void walk(const fs::path& root, Visit visit) noexcept {
  const std::array<char*, 2> roots{const_cast<char*>(root.c_str()), nullptr};
  FTS* tree = fts_open(roots.data(), FTS_PHYSICAL | FTS_NOCHDIR, nullptr);
  if (tree == nullptr) return;
  while (const FTSENT* entry = fts_read(tree)) {
    if (entry->fts_info != FTS_NS) visit(*entry);
  }
  fts_close(tree);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  if (std::error_code ignored; is_directory(path, ignored)) {
    throw UsageError(fmt::format("{} is a folder; name a file", path.string()));
  }
  return read_all(Fd::open(path, O_RDONLY).get(), max_bytes, path.string());
}

std::optional<std::string> read_file_if_present(const fs::path& path, std::size_t max_bytes) {
  if (access(path.c_str(), F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  return read_file(path, max_bytes);
}

void write_file(const fs::path& path, std::string_view content, mode_t mode) {
  if (path.has_parent_path()) create_directories(path.parent_path());
  write_all(Fd::open(path, O_WRONLY | O_CREAT | O_TRUNC, mode).get(), content, path.string());
}

void replace_file(const fs::path& path, std::string_view content, mode_t mode) {
  const fs::path folder = absolute(path).parent_path();
  const Fd folder_fd = Fd::open(folder, O_RDONLY | O_DIRECTORY);
  const fs::path draft = folder / (".draft-" + to_hex(random_bytes(8)));
  try {
    const Fd file = Fd::open(draft, O_WRONLY | O_CREAT | O_EXCL, mode);
    write_all(file.get(), content, path.string());
    if (fsync(file.get()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0 || fsync(folder_fd.get()) != 0) {
      throw_errno("cannot write " + path.string());
    }
  } catch (const Error&) {
    unlink(draft.c_str());
    throw;
  }
}

void make_private_folder(const fs::path& path) {
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  if (mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) throw_errno("cannot make the folder " + path.string());
}

std::vector<fs::path> list_folder(const fs::path& path) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(path, error); entry != fs::directory_iterator(); entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool lies_within(const fs::path& inner, const fs::path& outer) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

std::uint64_t disk_usage(const fs::path& path) {
  std::uint64_t bytes = 0;
  walk(path, [&](const FTSENT& entry) {
    if (entry.fts_info != FTS_DP) bytes += static_cast<std::uint64_t>(entry.fts_statp->st_blocks) * 512;
  });
  return bytes;
}

bool remove_tree(const fs::path& path) noexcept {
  walk(path, [](const FTSENT& entry) {
    if (entry.fts_info != FTS_D) {
      std::remove(entry.fts_accpath);
    } else if ((entry.fts_statp->st_mode & S_IRWXU) != S_IRWXU) {
      chmod(entry.fts_accpath, S_IRWXU);
    }
  });
  struct stat status{};
  return lstat(path.c_str(), &status) != 0;
}

}  // namespace proofgate::base
