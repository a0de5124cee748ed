#include "ecosystems/javascript/packages/package_store.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::size_t k_parallel_downloads = 16;
constexpr int k_download_attempts = 3;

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
    progress_.total = missing.size();
    context_.note(fmt::format("Downloading {} of {} packages", missing.size(), packages.size()));
    for (attempt_ = 1; !missing.empty(); ++attempt_) {
      context_.deadline.sleep(std::chrono::seconds(attempt_ - 1));
      download(missing);
      missing = std::exchange(to_retry_, {});
    }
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
  struct Download {
    fs::path path;
    base::Fd file;
    base::Hasher hasher{base::HashAlgorithm::sha512};
  };

  fs::path name_link(const Package& package) const {
    return names_ / base::sha256_hex(registry_.request_for(package).url);
  }

  // A hard link, so that collecting the cache cannot take the file from under an install.
  void hand_over(const fs::path& file, const Package& package, const Integrity& sha512) {
    const fs::path target = folder_ / stored_name(sha512);
    if (!exists(target)) create_hard_link(file, target);
    hashes_[package.id()] = sha512;
  }

  // Hashes the file again, so that one that was damaged on disk is simply downloaded anew.
  bool take_from_store(const Package& package) {
    const fs::path held = draft_.path() / std::to_string(files_made_++);
    std::error_code absent;
    const fs::path stored = contents_ / read_symlink(name_link(package), absent).filename();
    if (!absent) create_hard_link(stored, held, absent);
    if (absent) return false;
    const Integrity sha512{base::HashAlgorithm::sha512,
                           base::hash_file(held, base::HashAlgorithm::sha512, context_.deadline)};
    if (stored.filename() != base::to_hex(sha512.digest)) return false;
    utimensat(AT_FDCWD, held.c_str(), nullptr, 0);
    hand_over(held, package, sha512);
    return true;
  }

  void keep(const Package& package, Download& download) {
    const Integrity sha512{base::HashAlgorithm::sha512, download.hasher.finish()};
    const std::string hex = base::to_hex(sha512.digest);
    hand_over(download.path, package, sha512);
    fs::rename(download.path, contents_ / hex);
    fs::path link = download.path;
    create_symlink(".." / contents_.filename() / hex, link += ".link");
    fs::rename(link, name_link(package));
    ++progress_.done;
    context_.progress(progress_);
  }

  void retry_or_fail(const Package& package, int status, const std::string& network_error) {
    const bool may_pass = !network_error.empty() || status == 408 || status == 429 || status >= 500;
    if (may_pass && attempt_ < k_download_attempts) {
      to_retry_.push_back(&package);
      return;
    }
    throw Inconclusive(
        Reason::registry_failure, "The registry did not serve {} ({}). Check that `npm view {}` works on this machine.",
        package.id(), network_error.empty() ? fmt::format("HTTP {}", status) : network_error, package.id());
  }

  base::HttpTransfer start(const Package& package) {
    const auto download = std::make_shared<Download>();
    download->path = draft_.path() / std::to_string(files_made_++);
    download->file = base::Fd::open(download->path, O_WRONLY | O_CREAT | O_EXCL);
    const auto on_body = [this, download](std::string_view chunk) {
      progress_.bytes += chunk.size();
      if (progress_.bytes > context_.limits.disk_bytes) {
        throw Inconclusive(Reason::disk_limit_exceeded, "The dependencies are larger than {}; raise limits.disk_mib.",
                           base::format_bytes(context_.limits.disk_bytes));
      }
      download->hasher.update(chunk);
      base::write_all(download->file.get(), chunk, download->path.string());
    };
    const auto on_end = [this, download, &package](const base::HttpResponse& response, const std::string& error) {
      if (error.empty() && response.status == 200) {
        keep(package, *download);
      } else {
        retry_or_fail(package, response.status, error);
      }
    };
    return {registry_.request_for(package), on_body, on_end};
  }

  void download(const std::vector<const Package*>& packages) {
    auto next = packages.begin();
    base::http_transfer([&] { return next == packages.end() ? std::nullopt : std::optional(start(**next++)); },
                        k_parallel_downloads, context_.deadline);
  }

  const Registry& registry_;
  fs::path folder_;
  const supply::Context& context_;
  base::Cache::Draft draft_{context_.cache};
  fs::path contents_ = context_.cache.folder("packages");
  fs::path names_ = context_.cache.folder("package-names");
  std::map<std::string, Integrity> hashes_;
  std::vector<const Package*> to_retry_;
  supply::DownloadProgress progress_{};
  std::size_t files_made_ = 0;
  int attempt_ = 0;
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
