#include "hooks/setup/settings_file.hpp"

#include <unistd.h>

#include "base/error.hpp"

namespace proofgate::hooks {
namespace {

// Claude Code keeps its history in the file that names its servers.
constexpr std::size_t k_max_settings_bytes = 64 * base::k_mib;

}  // namespace

SettingsFile::SettingsFile(const fs::path& path) : target_(path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) base::throw_errno("cannot read it");
    if (is_symlink(path)) throw base::Error("it is a link to " + read_symlink(path).string() + ", which is missing");
    return;
  }
  if (!S_ISREG(status.st_mode)) throw base::Error("it is not a regular file");
  status_ = status;
  target_ = canonical(path);
  text_ = base::read_file(target_, k_max_settings_bytes);
}

void SettingsFile::check_writable() const {
  if (status_ && (status_->st_mode & (S_IWUSR | S_IWGRP)) == 0) throw base::Error("it is read-only");
  fs::path folder = target_.parent_path();
  while (!exists(folder)) folder = folder.parent_path();
  for (const fs::path& needed : {folder, status_ ? target_ : folder}) {
    if (access(needed.c_str(), W_OK) != 0) base::throw_errno("cannot write " + needed.string());
  }
}

void SettingsFile::write(std::string_view text) const {
  if (base::read_file_if_present(target_, k_max_settings_bytes).value_or("") != text_)
    throw base::Error(target_.string() + " changed just now. Close the program that uses it, and try again.");
  create_directories(target_.parent_path());
  // Such files come to hold keys.
  base::replace_file(target_, text, 0600);
  if (!status_) return;
  // Only root may give a file away, and anyone else keeps it.
  if ((chown(target_.c_str(), status_->st_uid, status_->st_gid) != 0 && errno != EPERM) ||
      chmod(target_.c_str(), status_->st_mode & ALLPERMS) != 0) {
    base::throw_errno("cannot restore the owner and mode of " + target_.string());
  }
}

}  // namespace proofgate::hooks
