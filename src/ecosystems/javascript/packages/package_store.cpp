#include "ecosystems/javascript/packages/package_store.hpp"

#include "base/encoding.hpp"
#include "ecosystems/javascript/packages/downloads.hpp"
#include "evidence/reason.hpp"
#include "supply/content_store.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

class Gathering {
 public:
  Gathering(const Registry& registry, fs::path folder, const supply::Context& context)
      : registry_(registry), folder_(std::move(folder)), context_(context) {}

  // Each package is named once.
  void gather(const std::vector<const Package*>& packages) {
    std::vector<const Package*> missing;
    for (const Package* package : packages) {
      if (!take_from_store(*package)) missing.push_back(package);
    }
    if (missing.empty()) return;
    context_.note(fmt::format("Downloading {} of {} packages", missing.size(), packages.size()));
    download_packages(missing, registry_, context_, std::bind_front(&Gathering::keep, this));
  }

  Integrity checked_hash(const Package& package) const {
    const Integrity& sha512 = hashes_.at(package.id());
    if (!package.integrity || package.integrity == sha512) return sha512;
    const auto& [algorithm, digest] = *package.integrity;
    if (base::hash_file(folder_ / stored_name(sha512), algorithm, context_.deadline) == digest) return sha512;
    throw Inconclusive(Reason::damaged_lockfile,
                       "The registry's {} is not the package that the repository pins: its integrity is {}, not {}.",
                       package.id(), sha512.text(), package.integrity->text());
  }

 private:
  // A hard link, so that collecting the cache cannot take the file from under an install.
  void hand_over(const fs::path& file, const Package& package, const Integrity& sha512) {
    const fs::path target = folder_ / stored_name(sha512);
    if (!exists(target)) create_hard_link(file, target);
    hashes_[package.id()] = sha512;
  }

  bool take_from_store(const Package& package) {
    const fs::path held = draft_.path() / std::to_string(files_made_++);
    const auto digest = store_.take(registry_.request_for(package).url, held, context_.deadline);
    if (!digest) return false;
    const Integrity sha512{base::HashAlgorithm::sha512, *digest};
    // A private registry may have replaced the package since.
    if (package.integrity && package.integrity->algorithm == sha512.algorithm && package.integrity != sha512)
      return false;
    hand_over(held, package, sha512);
    return true;
  }

  void keep(const Package& package, const fs::path& file, const Integrity& sha512) {
    hand_over(file, package, sha512);
    store_.keep(registry_.request_for(package).url, file, sha512.digest);
  }

  const Registry& registry_;
  fs::path folder_;
  const supply::Context& context_;
  base::Cache::Draft draft_{context_.cache};
  supply::ContentStore store_{context_.cache};
  std::map<std::string, Integrity> hashes_;
  std::size_t files_made_ = 0;
};

}  // namespace

// npm takes a path for a tarball only by its extension.
std::string stored_name(const Integrity& sha512) { return base::to_hex(sha512.digest) + ".tgz"; }

std::vector<Integrity> gather_packages(const std::vector<Package>& packages, const Registry& registry,
                                       const fs::path& folder, const supply::Context& context) {
  std::set<std::string> seen;
  std::vector<const Package*> distinct;
  for (const Package& package : packages) {
    if (seen.insert(package.id()).second) distinct.push_back(&package);
  }
  Gathering gathering(registry, folder, context);
  gathering.gather(distinct);

  std::vector<Integrity> hashes;
  hashes.reserve(packages.size());
  for (const Package& package : packages) hashes.push_back(gathering.checked_hash(package));
  return hashes;
}

}  // namespace proofgate::ecosystems::javascript
