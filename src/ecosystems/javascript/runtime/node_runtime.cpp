#include "ecosystems/javascript/runtime/node_runtime.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/runtime/node_source.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::string_view k_runtimes = "runtimes";
constexpr std::array k_node_parts{"bin/node", "include/node", k_npm_folder};

std::vector<fs::path> installation_prefixes() {
  std::vector<fs::path> programs;
  const std::string search_path = base::variable("PATH").value_or("");
  for (const std::string_view folder : base::split(search_path, ':')) {
    if (const auto program = base::find_program("node", folder)) programs.push_back(*program);
  }
  const fs::path nvm = base::variable("NVM_DIR").value_or(base::variable("HOME").value_or("") + "/.nvm");
  for (const fs::path& prefix : base::list_folder(nvm / "versions/node")) programs.push_back(prefix / "bin/node");

  std::vector<fs::path> prefixes;
  for (const fs::path& program : programs) {
    std::error_code absent;
    const fs::path prefix = canonical(program, absent).parent_path().parent_path();
    const auto has_part = [&](const char* part) { return exists(prefix / part, absent); };
    if (!absent && std::ranges::all_of(k_node_parts, has_part) && !base::contains(prefixes, prefix)) {
      prefixes.push_back(prefix);
    }
  }
  return prefixes;
}

// Asked in the sandbox, where a Node that needs libraries from outside /usr does not start.
std::string version_in_sandbox(const NodeRuntime& runtime, const supply::Context& context) {
  sandbox::Layout layout{.secrets = context.secrets};
  runtime.mount("/proofgate/node", layout);
  sandbox::Sandbox sandbox(layout, {});
  return run_captured(sandbox, {{"/usr/bin/env", "/proofgate/node/bin/node", "--version"}}, context.deadline).output;
}

NodeRuntime identified(NodeRuntime runtime, const supply::Context& context) {
  const fs::path program = runtime.prefix / "bin/node";
  runtime.identity = context.cache.remember_of_file("sha256", program, [&] {
    return base::to_hex(base::hash_file(program, base::HashAlgorithm::sha256, context.deadline));
  });
  runtime.identity += " npm " + runtime.npm_version().value_or(Version{}).text();
  return runtime;
}

NodeRuntime from_entry(const Version& version, base::Cache::Entry entry) {
  return {version, entry.path / "node", base::read_file(entry.path / "identity"),
          std::make_shared<base::Cache::Entry>(std::move(entry))};
}

std::optional<NodeRuntime> find_present(const NodeRequirement& requirement, const std::function<bool(Version)>& will_do,
                                        const supply::Context& context) {
  for (const NodeRuntime& runtime : installed_nodes(context)) {
    if (will_do(runtime.version)) return identified(runtime, context);
  }
  std::vector<Version> downloaded;
  for (const fs::path& entry : base::list_folder(context.cache.root() / k_runtimes)) {
    if (const auto version = Version::parse(entry.filename().native())) downloaded.push_back(*version);
  }
  for (const Version& version : requirement.ranked(downloaded)) {
    auto entry = will_do(version) ? context.cache.find(k_runtimes, version.text()) : std::nullopt;
    if (entry) return from_entry(version, std::move(*entry));
  }
  return std::nullopt;
}

std::vector<Version> releases_of(NodeSource& source, const supply::Context& context) {
  const std::string listing = context.cache.remember("Node releases at " + source.name(), std::chrono::hours(24), [&] {
    context.note("Asking " + source.name() + " for Node's releases");
    return source.list_releases();
  });
  std::vector<Version> releases;
  for (const std::string_view line : base::lines(listing)) {
    if (const auto version = Version::parse(line)) releases.push_back(*version);
  }
  return releases;
}

NodeRuntime download_node(NodeSource& source, const Version& version, const supply::Context& context) {
  auto entry = context.cache.find_or_make(k_runtimes, version.text(), [&](const fs::path& folder) {
    context.note(fmt::format("Downloading Node {} from {}", version.text(), source.name()));
    base::write_file(folder / "identity", source.install(version, folder / "node"));
    const NodeRuntime runtime{version, folder / "node", "", std::make_shared<base::Cache::Entry>()};
    if (const std::string answer = version_in_sandbox(runtime, context); Version::parse(answer) != version) {
      throw Inconclusive(Reason::runtime_unavailable, "Node {} does not run on this machine: {}", version.text(),
                         answer);
    }
  });
  return from_entry(version, std::move(entry));
}

// conda-forge builds only some of Node's releases, so the official distribution comes after it.
std::optional<NodeRuntime> find_download(const NodeRequirement& requirement, const supply::Context& context,
                                         std::string& problems) {
  for (const auto make_source : {conda_node_source, official_node_source}) {
    const auto source = make_source(context);
    if (!source) continue;
    try {
      const auto releases = requirement.ranked(releases_of(*source, context));
      if (!releases.empty()) return download_node(*source, releases.front(), context);
      problems += fmt::format(" {} has no such release.", source->name());
    } catch (const Inconclusive& failure) {
      if (failure.reason() != Reason::runtime_unavailable) throw;
      problems += fmt::format(" {}", failure.what());
    }
  }
  return std::nullopt;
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

std::vector<NodeRuntime> installed_nodes(const supply::Context& context) {
  std::vector<NodeRuntime> runtimes;
  for (const fs::path& prefix : installation_prefixes()) {
    NodeRuntime runtime{.prefix = prefix};
    const auto version = Version::parse(context.cache.remember_of_file(
        "version", prefix / "bin/node", [&] { return version_in_sandbox(runtime, context); }));
    if (!version) continue;
    runtime.version = *version;
    runtimes.push_back(std::move(runtime));
  }
  return runtimes;
}

NodeRuntime provide_node(const NodeRequirement& requirement, const supply::Context& context) {
  std::string problems;
  const auto suits = [&](const Version& version) { return requirement.suits(version); };
  const auto is_in_range = [&](const Version& version) { return requirement.range.contains(version); };
  if (auto runtime = find_present(requirement, suits, context)) return *runtime;
  if (auto runtime = find_download(requirement, context, problems)) return *runtime;
  if (auto runtime = find_present(requirement, is_in_range, context)) return *runtime;
  throw Inconclusive(Reason::runtime_unavailable,
                     "No Node for this commit ({}) can be had.{} Put one in PATH, install micromamba, or set "
                     "NODEJS_ORG_MIRROR.",
                     requirement.origin, problems);
}

}  // namespace proofgate::ecosystems::javascript
