#include "ecosystems/javascript/packages/lockfile.hpp"

#include "base/error.hpp"

// Whatever a lockfile says, it is refused, or names only safe addresses and paths inside the repository.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate;
  const std::string_view text(data, size);
  try {
    using ecosystems::javascript::Lockfile;
    const auto read = text.starts_with("# yarn")                         ? Lockfile::read_yarn
                      : text.starts_with("__metadata")                   ? Lockfile::read_berry
                      : text.starts_with("#!") || text.starts_with("//") ? Lockfile::read_bun
                      : text.starts_with('{')                            ? Lockfile::read_npm
                                                                         : Lockfile::read_pnpm;
    Lockfile lockfile = read(text);
    for (const ecosystems::javascript::Package& package : lockfile.packages()) {
      const std::string path = "/" + package.tarball_path();
      if (path.contains("/../") || path.find_first_of("?#:% ") != std::string::npos) std::abort();
    }
    for (const auto* paths : {&lockfile.copied_paths(), &lockfile.linked_folders()}) {
      for (const std::string& path : *paths) {
        if (path.starts_with('/') || ("/" + path + "/").contains("/../")) std::abort();
      }
    }
    const ecosystems::javascript::StoredPackage stored{{base::HashAlgorithm::sha512, std::string(64, 'x')},
                                                       "/stored.tgz"};
    lockfile.completed(std::vector(lockfile.packages().size(), stored));
  } catch (const base::Error&) {
    return 0;
  }
  return 0;
}
