#pragma once

#include "base/cache.hpp"
#include "base/deadline.hpp"

namespace proofgate::supply {

// The downloads that all runs share, found by the address that they came from. No sandbox can write to it.
class ContentStore {
 public:
  explicit ContentStore(const base::Cache& cache);

  // Makes `held` a hard link to the file, so that collecting the cache cannot take it, and returns its raw SHA-512. The
  // file is hashed again, so one that was damaged on disk is as good as missing.
  std::optional<std::string> take(std::string_view url, const fs::path& held, const base::Deadline& deadline) const;
  // `file` lies in a draft, and stays there too.
  void keep(std::string_view url, const fs::path& file, std::string_view sha512) const;
  // The next one who asks downloads it anew.
  void forget(std::string_view url) const;

 private:
  fs::path link_for(std::string_view url) const;

  fs::path contents_;
  fs::path addresses_;
};

}  // namespace proofgate::supply
