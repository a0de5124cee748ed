#include "base/folder_checksum.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::base {
namespace {

constexpr const char* k_checksum_file = ".checksum";

std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

template <typename... Numbers>
std::uint64_t mixed(Numbers... numbers) {
  const std::array words{static_cast<std::uint64_t>(numbers)...};
  return hash_of({reinterpret_cast<const char*>(words.data()), sizeof words});
}

// Both are sums over the files, so the order in which a folder lists them does not matter.
class FolderSums {
 public:
  FolderSums(const fs::path& folder, Scrutiny scrutiny) : reads_files_(scrutiny == Scrutiny::thorough) {
    add_folder(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), 0);
  }

  std::string stamps() const {
    // A power cut can lose what files held, and keep their times.
    static const std::string boot = read_file_if_present("/proc/sys/kernel/random/boot_id").value_or("");
    return std::to_string(mixed(stamps_, hash_of(boot)));
  }
  std::string contents() const { return std::to_string(contents_); }

 private:
  // By descriptor, which takes half the time of a walk by whole paths. `place` is a hash of the path, and 0 at the top.
  void add_folder(int descriptor, std::uint64_t place) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(descriptor), closedir);
    if (!folder) return;
    while (const dirent* child = readdir(folder.get())) {
      const std::string_view name = child->d_name;
      if (name == "." || name == ".." || (place == 0 && name.starts_with('.'))) continue;
      add(descriptor, child->d_name, mixed(place, hash_of(name)));
    }
  }

  void add(int folder, const char* name, std::uint64_t place) {
    struct stat status{};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return;
    stamps_ += mixed(place, status.st_size, status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    if (reads_files_) contents_ += mixed(place, status.st_mode, status.st_uid, content_hash(folder, name, status));
    if (S_ISDIR(status.st_mode)) add_folder(openat(folder, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC), place);
  }

  std::uint64_t content_hash(int folder, const char* name, const struct stat& status) {
    const auto hash_of_buffer = [&](ssize_t length) {
      return hash_of({buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))});
    };
    if (S_ISLNK(status.st_mode)) return hash_of_buffer(readlinkat(folder, name, buffer_.data(), buffer_.size()));
    const int file = S_ISREG(status.st_mode) ? openat(folder, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    if (file < 0) return 0;
    std::uint64_t hash = 1;
    for (ssize_t length = 0; (length = read(file, buffer_.data(), buffer_.size())) > 0;) {
      hash = mixed(hash, hash_of_buffer(length));
    }
    close(file);
    return hash;
  }

  bool reads_files_;
  std::uint64_t stamps_ = 0;
  std::uint64_t contents_ = 0;
  std::vector<char> buffer_ = std::vector<char>(64 * 1024);
};

std::string checksum_text(const FolderSums& sums) { return sums.contents() + " " + sums.stamps(); }

}  // namespace

void record_checksum(const fs::path& folder) {
  write_file(folder / k_checksum_file, checksum_text({folder, Scrutiny::thorough}));
}

bool matches_checksum(const fs::path& folder, Scrutiny scrutiny) {
  const std::string recorded = read_file_if_present(folder / k_checksum_file).value_or("");
  const auto [contents, stamps] = cut(recorded, " ");
  if (contents.empty()) return false;
  if (scrutiny == Scrutiny::quick && FolderSums(folder, scrutiny).stamps() == stamps) return true;

  const FolderSums now(folder, Scrutiny::thorough);
  if (now.contents() != contents) return false;
  // As after a backup was restored. The next check is quick again.
  if (now.stamps() != stamps) replace_file(folder / k_checksum_file, checksum_text(now));
  return true;
}

}  // namespace proofgate::base
