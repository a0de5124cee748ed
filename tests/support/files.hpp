#pragma once

#include <gtest/gtest.h>

#include "base/files.hpp"

namespace proofgate::test {

// A path below the `shared` folder beside the checkout, which holds test files from outside the project.
fs::path shared_path(std::string_view relative);

#define SKIP_WITHOUT(path) \
  if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is absent"

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { base::remove_tree(path_); }

  const fs::path& path() const { return path_; }
  fs::path operator/(std::string_view name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace proofgate::test
