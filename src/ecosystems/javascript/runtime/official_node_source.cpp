#include "ecosystems/javascript/runtime/official_node_source.hpp"

#include "base/text.hpp"
#include "ecosystems/javascript/packages/package.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"
#include "supply/archive.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

class OfficialNodeSource final : public supply::ToolSource {
 public:
  explicit OfficialNodeSource(const supply::Context& context) : context_(context) {}

  std::string name() const override { return supply::address_to_show(address_); }

  std::string list_releases() override {
    std::string releases;
    for (const Json& release :
         Json::parse(supply::download_text(request_for("index.json"), context_), nullptr, false)) {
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

  std::string install(const std::string& version, const fs::path& prefix) override {
    const std::string file_name = fmt::format("node-v{}-{}.tar.gz", version, platform_);
    const std::string checksums =
        supply::download_text(request_for(fmt::format("v{}/SHASUMS256.txt", version)), context_);
    std::string_view checksum;
    for (const std::string_view line : base::lines(checksums)) {
      if (line.ends_with("  " + file_name)) checksum = line;
    }
    const base::Cache::Draft draft(context_.cache);
    supply::download_verified(request_for(fmt::format("v{}/{}", version, file_name)), base::cut(checksum, " ").first,
                              draft.path() / file_name, context_);
    supply::unpack_tool(draft.path() / file_name, prefix, context_.deadline);
    return std::string(checksum);
  }

 private:
  base::HttpRequest request_for(const std::string& path) const {
    return {fmt::format("{}{}{}", address_, address_.ends_with('/') ? "" : "/", path)};
  }

  const supply::Context& context_;
  std::string address_ = base::variable("NODEJS_ORG_MIRROR").value_or("https://nodejs.org/dist");
  std::string platform_ = fmt::format("linux-{}", host_architecture());
};

}  // namespace

std::unique_ptr<supply::ToolSource> official_node_source(const supply::Context& context) {
  return std::make_unique<OfficialNodeSource>(context);
}

}  // namespace proofgate::ecosystems::javascript
