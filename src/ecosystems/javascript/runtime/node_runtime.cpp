#include "ecosystems/javascript/runtime/node_runtime.hpp"

#include "base/json.hpp"
#include "ecosystems/javascript/runtime/official_node_source.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr std::array k_node_parts{"bin/node", "include/node", k_npm_folder};

std::vector<fs::path> installation_prefixes(const supply::Context& /*context*/) {
  std::vector<fs::path> prefixes = supply::prefixes_in_path("node");
  const fs::path nvm = base::variable("NVM_DIR").value_or(base::variable("HOME").value_or("") + "/.nvm");
  std::ranges::copy(base::list_folder(nvm / "versions/node"), std::back_inserter(prefixes));
  std::erase_if(prefixes, [](const fs::path& prefix) {
    std::error_code absent;
    return !std::ranges::all_of(k_node_parts, [&](const char* part) { return exists(prefix / part, absent); });
  });
  return prefixes;
}

// conda-forge builds only some of Node's releases, so the official distribution comes after it.
std::vector<std::unique_ptr<supply::ToolSource>> node_sources(const supply::Context& context) {
  std::vector<std::unique_ptr<supply::ToolSource>> sources;
  sources.push_back(supply::conda_source("nodejs", k_node_mount, context));
  sources.push_back(official_node_source(context));
  return sources;
}

const supply::ToolKind& node_kind() {
  static const supply::ToolKind kind{.name = "Node",
                                     .folder = k_node_mount,
                                     .version_command = {"bin/node", "--version"},
                                     .parts = {k_node_parts.begin(), k_node_parts.end()},
                                     .installed = installation_prefixes,
                                     .sources = node_sources,
                                     .remedy = "Put one in PATH, install micromamba, or set NODEJS_ORG_MIRROR."};
  return kind;
}

Version release_of(const supply::ToolVersion& version) { return Version::parse(version.text()).value_or(Version{}); }

NodeRuntime runtime_of(const supply::Tool& tool) {
  NodeRuntime runtime{release_of(tool.version), tool.prefix, tool.identity, tool.downloaded};
  // The program's hash alone, so that receipts keep the runtime digest that they had.
  if (!tool.downloaded) {
    runtime.identity = fmt::format("{} npm {}", tool.identity.substr(tool.identity.rfind(' ') + 1),
                                   runtime.npm_version().value_or(Version{}).text());
  }
  return runtime;
}

}  // namespace

std::optional<Version> NodeRuntime::npm_version() const {
  const auto manifest = base::read_file_if_present(prefix / k_npm_folder / "package.json");
  return Version::parse(
      base::string_member(Json::parse(manifest.value_or(""), nullptr, false), "version").value_or(""));
}

void NodeRuntime::mount(const std::string& folder, sandbox::Layout& layout) const {
  if (downloaded) {
    layout.mounts[folder] = prefix;
    return;
  }
  // The operator's prefix may hold anything else, such as an npmrc with credentials.
  for (const char* part : k_node_parts) layout.mounts[fmt::format("{}/{}", folder, part)] = prefix / part;
}

std::vector<NodeRuntime> present_nodes(const supply::Context& context) {
  std::vector<NodeRuntime> runtimes;
  std::ranges::transform(supply::present_tools(node_kind(), context), std::back_inserter(runtimes), runtime_of);
  return runtimes;
}

NodeRuntime provide_node(const NodeRequirement& requirement, const supply::Context& context) {
  const supply::ToolPin pin{
      .origin = requirement.origin,
      .fits = [&](const auto& version) { return requirement.suits(release_of(version)); },
      .will_do = [&](const auto& version) { return requirement.range.contains(release_of(version)); },
      .is_better = [&](const auto& one,
                       const auto& other) { return requirement.prefers(release_of(one), release_of(other)); }};
  return runtime_of(supply::provide_tool(node_kind(), pin, context));
}

}  // namespace proofgate::ecosystems::javascript
