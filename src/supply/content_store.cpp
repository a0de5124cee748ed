#include "supply/content_store.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "supply/cache_health.hpp"

namespace proofgate::supply {

ContentStore::ContentStore(const base::Cache& cache)
    : contents_(cache.folder(k_content_store)), addresses_(cache.folder("package-names")) {}

fs::path ContentStore::link_for(std::string_view url) const { return addresses_ / base::sha256_hex(url); }

std::optional<std::string> ContentStore::take(std::string_view url, const fs::path& held,
                                              const base::Deadline& deadline) const {
  std::error_code absent;
  const fs::path stored = contents_ / read_symlink(link_for(url), absent).filename();
  if (!absent) create_hard_link(stored, held, absent);
  if (absent) return std::nullopt;
  std::string sha512 = base::hash_file(held, base::HashAlgorithm::sha512, deadline);
  if (stored.filename() != base::to_hex(sha512)) {
    fs::remove(held);
    return std::nullopt;
  }
  utimensat(AT_FDCWD, held.c_str(), nullptr, 0);
  return sha512;
}

void ContentStore::keep(std::string_view url, const fs::path& file, std::string_view sha512) const {
  const std::string hex = base::to_hex(sha512);
  const fs::path next = file.native() + ".next";
  create_hard_link(file, next);
  fs::rename(next, contents_ / hex);
  create_symlink(".." / contents_.filename() / hex, next);
  fs::rename(next, link_for(url));
}

void ContentStore::forget(std::string_view url) const { fs::remove(link_for(url)); }

}  // namespace proofgate::supply
