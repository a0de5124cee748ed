#pragma once

#include <sys/stat.h>

#include "base/files.hpp"

namespace proofgate::hooks {

// A file that belongs to someone else, as it was when we read it. Throws base::Error.
class SettingsFile {
 public:
  // A missing file is empty.
  explicit SettingsFile(const fs::path& path);

  const std::string& text() const { return text_; }
  // So that no file is written unless all can be.
  void check_writable() const;
  // Keeps the mode, the owner, and the link through which the file was reached.
  void write(std::string_view text) const;

 private:
  fs::path target_;
  std::optional<struct stat> status_;
  std::string text_;
};

}  // namespace proofgate::hooks
