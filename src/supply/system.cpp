#include "supply/system.hpp"

#include "base/hash.hpp"

namespace proofgate::supply {

std::string runtime_digest(const std::string& identity, const base::Cache& cache) {
  std::string text = identity + "system ";
  for (const char* file : {"/etc/os-release", "/var/lib/dpkg/status"}) {
    if (!fs::exists(file)) continue;
    text +=
        cache.remember_of_file("sha256", file, [&] { return base::sha256_hex(base::read_file(file, base::k_gib)); });
  }
  return "sha256:" + base::sha256_hex(text);
}

}  // namespace proofgate::supply
