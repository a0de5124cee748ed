#include "ecosystems/rust/distribution.hpp"

#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/toml.hpp"
#include "evidence/reason.hpp"
#include "source/paths.hpp"
#include "supply/address.hpp"
#include "supply/archive.hpp"

namespace proofgate::ecosystems::rust {
namespace {

void move_into(const fs::path& from, const fs::path& to) {
  create_directories(to);
  for (const fs::path& entry : base::list_folder(from)) {
    if (is_directory(symlink_status(entry))) {
      move_into(entry, to / entry.filename());
    } else if (entry.filename() != "manifest.in") {
      rename(entry, to / entry.filename());
    }
  }
}

class OfficialDistribution final : public supply::ToolSource {
 public:
  OfficialDistribution(std::string channel, const supply::Context& context)
      : channel_(std::move(channel)), context_(context) {
    if (server_.ends_with('/')) server_.pop_back();
  }

  std::string name() const override { return fmt::format("{} ({})", supply::address_to_show(server_), channel_); }

  std::string list_releases() override {
    return base::string_member(value_at(manifest_of(channel_), {"pkg", "rustc"}), "version").value_or("");
  }

  std::string install(const std::string& version, const fs::path& prefix) override {
    const Json manifest = manifest_of(version);
    std::string checksums;
    for (const std::string_view package :
         {"rustc", "cargo", "rust-std", "clippy-preview", "rustfmt-preview", "rust-src"}) {
      const Json& build = value_at(manifest, {"pkg", package, "target", package == "rust-src" ? "*" : host_triple()});
      const std::string url = base::string_member(build, "url").value_or("");
      const std::string checksum = base::string_member(build, "hash").value_or("");
      if (url.contains("/dist/")) {
        install_package(server_ + url.substr(url.rfind("/dist/")), checksum, prefix);
        checksums += fmt::format("{} {}\n", package, checksum);
      } else if (!package.ends_with("-preview") && package != "rust-src") {
        throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} has no {} {} for {}.", name(), package,
                                     version, host_triple());
      }
    }
    return checksums;
  }

 private:
  Json manifest_of(const std::string& channel) const {
    const auto [stem, date] = base::cut(channel, "-");
    const std::string url =
        fmt::format("{}/dist/{}", server_, source::path_below(date, fmt::format("channel-rust-{}.toml", stem)));
    try {
      return read_toml(supply::download_text({url}, context_), supply::address_to_show(url));
    } catch (const base::UsageError& mistake) {
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} A proxy may be in the way.",
                                   mistake.what());
    }
  }

  void install_package(const std::string& url, const std::string& checksum, const fs::path& prefix) const {
    const base::Cache::Draft draft(context_.cache);
    const fs::path unpacked = draft.path() / "unpacked";
    supply::download_verified({url}, checksum, draft.path() / "archive", context_);
    supply::unpack_tool(draft.path() / "archive", unpacked, context_.deadline);
    const std::string components = base::read_file_if_present(unpacked / "components").value_or("");
    for (const std::string_view component : base::lines(components))
      move_into(unpacked / fs::path(component).filename(), prefix);
  }

  std::string channel_;
  const supply::Context& context_;
  std::string server_ = base::variable("RUSTUP_DIST_SERVER").value_or("https://static.rust-lang.org");
};

}  // namespace

std::unique_ptr<supply::ToolSource> official_distribution(std::string channel, const supply::Context& context) {
  return std::make_unique<OfficialDistribution>(std::move(channel), context);
}

}  // namespace proofgate::ecosystems::rust
