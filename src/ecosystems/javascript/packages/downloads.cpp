#include "ecosystems/javascript/packages/downloads.hpp"

#include <fcntl.h>

#include <deque>
#include <fstream>

#include "evidence/reason.hpp"
#include "supply/retry.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::size_t k_parallel_downloads = 16;

// The metadata of a busy package has tens of megabytes, so the other versions are dropped as they are read.
std::optional<std::string> listed_tarball(const fs::path& metadata, const std::string& version) {
  const auto is_wanted = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    return event != Json::parse_event_t::key || depth != 2 || parsed == version;
  };
  const Json document = Json::parse(std::ifstream(metadata), is_wanted, false);
  return base::string_member(base::member(base::member(base::member(document, "versions"), version), "dist"),
                             "tarball");
}

class Downloads {
 public:
  Downloads(const Registry& registry, const supply::Context& context, const TarballReceiver& receive)
      : registry_(registry), context_(context), receive_(receive) {}

  void run(const std::vector<const Package*>& packages) {
    progress_.total = packages.size();
    for (const Package* package : packages)
      waiting_.push_back({package, Target::usual_tarball, registry_.request_for(*package)});
    for (attempt_ = 1; !waiting_.empty(); ++attempt_) {
      context_.deadline.sleep(std::exchange(pause_, {}));
      base::http_transfer([&] { return start_next(); }, k_parallel_downloads, context_.deadline);
      waiting_ = std::exchange(to_retry_, {});
    }
  }

 private:
  enum class Target { usual_tarball, metadata, listed_tarball };

  struct Step {
    const Package* package;
    Target target;
    base::HttpRequest request;
  };

  struct Transfer {
    Step step;
    fs::path path;
    base::Fd file;
    base::Hasher hasher{base::HashAlgorithm::sha512};
    std::string first_bytes;
  };

  std::optional<base::HttpTransfer> start_next() {
    if (waiting_.empty()) return std::nullopt;
    const auto transfer = std::make_shared<Transfer>();
    transfer->step = std::move(waiting_.front());
    waiting_.pop_front();
    transfer->path = draft_.path() / std::to_string(files_made_++);
    transfer->file = base::Fd::open(transfer->path, O_WRONLY | O_CREAT | O_EXCL);
    return base::HttpTransfer{transfer->step.request,
                              [this, transfer](std::string_view chunk) { write(*transfer, chunk); },
                              [this, transfer](const base::HttpResponse& response, const std::string& error) {
                                if (supply::is_passing_failure(response, error)) {
                                  retry(transfer->step, response, supply::failure_text(response, error));
                                } else {
                                  take_answer(*transfer, response.status);
                                }
                              }};
  }

  void write(Transfer& transfer, std::string_view chunk) {
    supply::require_downloads_fit(progress_.bytes += chunk.size(), context_);
    transfer.first_bytes += chunk.substr(0, k_tar_header_bytes - transfer.first_bytes.size());
    transfer.hasher.update(chunk);
    base::write_all(transfer.file.get(), chunk, transfer.path.string());
  }

  // A registry may answer an address that it does not know with its sign-in page.
  static bool is_archive(std::string_view first_bytes) {
    return first_bytes.starts_with("\x1f\x8b") || first_bytes.ends_with("ustar");
  }

  void take_answer(Transfer& transfer, int status) {
    const Package& package = *transfer.step.package;
    const Target target = transfer.step.target;
    if (status == 200 && target != Target::metadata && is_archive(transfer.first_bytes)) {
      receive_(package, transfer.path, {base::HashAlgorithm::sha512, transfer.hasher.finish()});
      ++progress_.done;
      context_.progress(progress_);
    } else if (target == Target::usual_tarball) {
      waiting_.push_front({&package, Target::metadata, registry_.metadata_request_for(package)});
    } else if (status != 200) {
      fail(package, fmt::format("HTTP {}", status));
    } else if (target == Target::listed_tarball) {
      fail(package, "its answer is no tarball");
    } else if (const auto url = listed_tarball(transfer.path, package.version)) {
      waiting_.push_front({&package, Target::listed_tarball, registry_.request_for(package, *url)});
    } else {
      fail(package, "it lists no such version");
    }
  }

  void retry(const Step& step, const base::HttpResponse& response, const std::string& problem) {
    if (attempt_ == supply::k_download_attempts) fail(*step.package, problem);
    to_retry_.push_back(step);
    pause_ = std::max(pause_, supply::pause_after(attempt_, response));
  }

  [[noreturn]] static void fail(const Package& package, const std::string& problem) {
    throw Inconclusive(Reason::registry_failure,
                       "The registry did not serve {0} ({1}). Check that `npm view {0}` works on this machine, outside "
                       "the project: only this machine's npm configuration can name a registry.",
                       package.id(), problem);
  }

  // Up to the end of the word that marks a plain tar file.
  static constexpr std::size_t k_tar_header_bytes = 262;

  const Registry& registry_;
  const supply::Context& context_;
  const TarballReceiver& receive_;
  base::Cache::Draft draft_{context_.cache};
  std::deque<Step> waiting_;
  std::deque<Step> to_retry_;
  // Before the next attempt.
  std::chrono::seconds pause_{0};
  supply::DownloadProgress progress_{};
  std::size_t files_made_ = 0;
  int attempt_ = 0;
};

}  // namespace

void download_packages(const std::vector<const Package*>& packages, const Registry& registry,
                       const supply::Context& context, const TarballReceiver& receive) {
  Downloads(registry, context, receive).run(packages);
}

}  // namespace proofgate::ecosystems::javascript
