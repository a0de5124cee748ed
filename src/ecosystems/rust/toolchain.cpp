#include "ecosystems/rust/toolchain.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "base/time.hpp"
#include "ecosystems/rust/distribution.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/toml.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::Inconclusive;
using evidence::Reason;
using supply::ToolVersion;

// Cargo before 1.68 reads a registry's index only through git, which the gateway does not serve.
constexpr int k_first_sparse_minor = 68;

fs::path rustup_home() {
  return base::variable("RUSTUP_HOME").value_or(base::variable("HOME").value_or("") + "/.rustup");
}

// What PATH has is most often rustup's proxy, which runs whatever a repository's toolchain file points at.
std::vector<fs::path> installed_prefixes(const supply::Context& /*context*/) {
  std::vector<fs::path> prefixes = supply::prefixes_in_path("rustc");
  const fs::path toolchains = rustup_home() / "toolchains";
  const std::string settings = base::read_file_if_present(rustup_home() / "settings.toml").value_or("");
  if (std::string name; RE2::PartialMatch(settings, R"re((?m)^default_toolchain\s*=\s*"([^"]+)")re", &name))
    prefixes.push_back(toolchains / name);
  std::ranges::reverse_copy(base::list_folder(toolchains), std::back_inserter(prefixes));
  std::erase_if(prefixes, [](const fs::path& prefix) {
    std::error_code absent;
    return !exists(prefix / "bin/cargo", absent) || !exists(prefix / "lib/rustlib" / host_triple(), absent) ||
           equivalent(prefix / "bin/cargo", prefix / "bin/rustup", absent);
  });
  return prefixes;
}

std::shared_ptr<const supply::ToolKind> rust_kind(const std::string& channel) {
  const auto sources = [channel](const supply::Context& context) {
    std::vector<std::unique_ptr<supply::ToolSource>> both;
    both.push_back(official_distribution(channel, context));
    both.push_back(supply::conda_source("rust", k_toolchain_folder, context));
    return both;
  };
  return std::make_shared<supply::ToolKind>(
      supply::ToolKind{.name = "Rust",
                       .folder = k_toolchain_folder,
                       .version_command = {"bin/rustc", "--version"},
                       .parts = {"bin", "lib", "libexec"},
                       .installed = installed_prefixes,
                       .sources = sources,
                       .remedy = "Install it with rustup, or set RUSTUP_DIST_SERVER to a mirror."});
}

// Its channel's name is all that tells it from others, and provide_tool goes by numbers.
supply::Tool provide_prerelease(const supply::ToolKind& kind, const ToolchainRequest& request,
                                const supply::Context& context) {
  supply::Tool tool{.kind = &kind,
                    .prefix = rustup_home() / "toolchains" / fmt::format("{}-{}", request.channel, host_triple())};
  if (!base::contains(installed_prefixes(context), tool.prefix)) {
    const auto source = official_distribution(request.channel, context);
    const std::string today = request.channel.contains('-') ? "" : "-" + base::format_time(base::now()).substr(0, 10);
    try {
      tool.downloaded = std::make_shared<base::Cache::Entry>(
          context.cache.find_or_make("toolchains", "rust-" + request.channel + today, [&](const fs::path& folder) {
            context.note("Downloading Rust from " + source->name());
            source->install(request.channel, folder / "prefix");
          }));
    } catch (const Inconclusive& failure) {
      throw Inconclusive(Reason::runtime_unavailable, "No Rust for this commit ({}) can be had. {} {}", request.origin,
                         failure.what(), kind.remedy);
    }
    tool.prefix = tool.downloaded->path / "prefix";
  }
  tool.identity = context.cache.remember_of_file("prerelease", tool.prefix / "bin/rustc", [&] {
    sandbox::Layout layout{.secrets = context.secrets};
    tool.add_to(layout);
    sandbox::Sandbox sandbox(layout, context.limits);
    const auto [exit_code, output] = run_captured(sandbox, {{toolchain_program("rustc"), "-vV"}}, context.deadline);
    if (exit_code == 0) return output;
    throw Inconclusive(Reason::runtime_unavailable, "Rust {} does not run on this machine: {}", request.channel,
                       output);
  });
  tool.version = ToolVersion::find_in(base::cut(tool.identity, "-").first).value_or(ToolVersion{});
  return tool;
}

}  // namespace

std::string toolchain_program(std::string_view name) { return fmt::format("{}/bin/{}", k_toolchain_folder, name); }

ToolchainRequest toolchain_request(const Workspace& workspace, std::int64_t lockfile_version) {
  ToolchainRequest request{.minimum = {{1, lockfile_version >= 4 ? 78 : k_first_sparse_minor}}};
  for (const auto& [folder, manifest] : workspace.manifests) {
    for (const Json* package : {&base::member(manifest, "package"), &value_at(manifest, {"workspace", "package"})}) {
      const auto declared = ToolVersion::find_in(base::string_member(*package, "rust-version").value_or(""));
      request.minimum = std::max(request.minimum, declared.value_or(ToolVersion{}));
      if (base::member(*package, "edition") == "2024")
        request.minimum = std::max(request.minimum, ToolVersion{{1, 85}});
    }
  }
  request.origin = fmt::format("{} or later", request.minimum.text());
  if (!workspace.toolchain_file) return request;
  const auto& [path, content] = *workspace.toolchain_file;
  const std::string written = base::string_member(base::member(content, "toolchain"), "channel").value_or("");
  static const RE2 channel(
      R"(((?:stable|beta|nightly)(?:-\d{4}-\d\d-\d\d)?|\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)(?:-[a-z].*)?)");
  if (RE2::FullMatch(base::trim(written), channel, &request.channel)) {
    request.origin = fmt::format("{} asks for {}", path, request.channel);
  } else if (!written.empty() || base::member(content, "toolchain").contains("path")) {
    request.channel = "custom";
    request.origin = fmt::format("{} names a toolchain of its own", path);
  }
  return request;
}

base::Environment Toolchain::variables() {
  return {{"PATH", fmt::format("{}/bin:{}", k_toolchain_folder, sandbox::k_system_path)},
          {"CARGO_HOME", fmt::format("{}/cargo", sandbox::k_layer_folder)}};
}

Toolchain provide_toolchain(const ToolchainRequest& request, const supply::Context& context) {
  if (request.channel.starts_with("nightly") || request.channel.starts_with("beta")) {
    const auto kind = rust_kind(request.channel);
    const supply::Tool tool = provide_prerelease(*kind, request, context);
    return {kind, tool, fmt::format("{} ({})", tool.describe(), request.channel)};
  }
  supply::ToolPin pin{request.origin, [&](const ToolVersion& version) { return version >= request.minimum; }};
  const auto pinned = ToolVersion::find_in(request.channel);
  const bool follows_pin = pinned && *pinned >= ToolVersion{{1, k_first_sparse_minor}};
  if (follows_pin) {
    pin.fits = [&](const ToolVersion& version) { return version.starts_with(*pinned); };
    pin.will_do = [&](const ToolVersion& version) {
      return version.starts_with({{pinned->numbers.at(0), pinned->numbers.at(1)}});
    };
  }
  const auto kind = rust_kind(follows_pin ? request.channel : "stable");
  Toolchain toolchain{kind, supply::provide_tool(*kind, pin, context)};
  toolchain.description = toolchain.tool.describe();
  if (pinned ? !toolchain.tool.version.starts_with(*pinned) : !request.channel.empty() && request.channel != "stable")
    toolchain.dropped_settings.push_back(fmt::format("{}, and {} ran", request.origin, toolchain.description));
  return toolchain;
}

std::vector<Diagnosis> diagnose_toolchains(const supply::Context& context) {
  std::set<std::string> versions;
  const auto kind = rust_kind("stable");
  for (const supply::Tool& tool : supply::present_tools(*kind, context)) versions.insert(tool.version.text());
  const std::string detail = fmt::format(
      "{}; others are downloaded", versions.empty() ? "none here" : fmt::format("{} here", fmt::join(versions, ", ")));
  if (base::find_program("cc", sandbox::k_system_path)) return {{"rust", Health::ok, detail}};
  return {{"rust", Health::warning, detail + ", and there is no cc to link with", "sudo apt-get install gcc"}};
}

}  // namespace proofgate::ecosystems::rust
