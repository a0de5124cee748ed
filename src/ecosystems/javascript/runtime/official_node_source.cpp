#include <fcntl.h>

#include "base/encoding.hpp"
#include "base/http_client.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/packages/package.hpp"
#include "ecosystems/javascript/runtime/node_source.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"
#include "supply/archive.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

class OfficialNodeSource final : public NodeSource {
 public:
  explicit OfficialNodeSource(const supply::Context& context) : context_(context) {}

  std::string name() const override { return supply::address_to_show(address_); }

  std::string list_releases() override {
    std::string releases;
    for (const Json& release : Json::parse(fetch_text("index.json"), nullptr, false)) {
      if (!base::contains(base::strings_in(base::member(release, "files")), platform_)) continue;
      releases += base::string_member(release, "version").value_or("") + "\n";
    }
    if (releases.empty()) {
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                                   "{} answered with no list of releases for {}; a proxy may be in the way.", name(),
                                   platform_);
    }
    return releases;
  }

  std::string install(const Version& version, const fs::path& prefix) override {
    const std::string folder = "v" + version.text();
    const std::string file_name = fmt::format("node-{}-{}.tar.gz", folder, platform_);
    const base::Cache::Draft draft(context_.cache);
    const fs::path archive = draft.path() / file_name;
    const base::Fd file = base::Fd::open(archive, O_WRONLY | O_CREAT);
    base::Hasher hasher(base::HashAlgorithm::sha256);
    supply::DownloadProgress progress{0, 1, 0};
    fetch(folder + "/" + file_name, 512 * base::k_mib, [&](std::string_view chunk) {
      hasher.update(chunk);
      base::write_all(file.get(), chunk, archive.string());
      progress.bytes += chunk.size();
      context_.progress(progress);
    });
    std::string checksum = fmt::format("{}  {}", base::to_hex(hasher.finish()), file_name);
    if (!base::contains(base::lines(fetch_text(folder + "/SHASUMS256.txt")), checksum)) {
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} does not match its published checksum.",
                                   file_name);
    }
    supply::unpack_tool(archive, prefix, context_.deadline);
    return checksum;
  }

 private:
  void fetch(const std::string& path, std::uint64_t max_bytes, const std::function<void(std::string_view)>& consume) {
    const std::string url = fmt::format("{}{}{}", address_, address_.ends_with('/') ? "" : "/", path);
    const auto on_end = [&](const base::HttpResponse& response, const std::string& network_error) {
      if (network_error.empty() && response.ok()) return;
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} cannot be read ({}).",
                                   supply::address_to_show(url),
                                   network_error.empty() ? fmt::format("HTTP {}", response.status) : network_error);
    };
    std::optional<base::HttpTransfer> only{{{.url = url,
                                             .follow_redirects = true,
                                             .max_response_bytes = max_bytes,
                                             .stall_limit = std::chrono::seconds(30)},
                                            consume,
                                            on_end}};
    base::http_transfer([&] { return std::exchange(only, std::nullopt); }, 1, context_.deadline);
  }

  std::string fetch_text(const std::string& path) {
    std::string text;
    fetch(path, 16 * base::k_mib, [&](std::string_view chunk) { text += chunk; });
    return text;
  }

  const supply::Context& context_;
  std::string address_ = base::variable("NODEJS_ORG_MIRROR").value_or("https://nodejs.org/dist");
  std::string platform_ = fmt::format("linux-{}", host_architecture());
};

}  // namespace

std::unique_ptr<NodeSource> official_node_source(const supply::Context& context) {
  return std::make_unique<OfficialNodeSource>(context);
}

}  // namespace proofgate::ecosystems::javascript
