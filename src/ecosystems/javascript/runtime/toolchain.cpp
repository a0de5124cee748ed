#include "ecosystems/javascript/runtime/toolchain.hpp"

#include "base/process.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/packages/package_store.hpp"
#include "evidence/reason.hpp"
#include "supply/archive.hpp"
#include "supply/cache_health.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr const char* k_manager_folder = "/proofgate/manager";
constexpr const char* k_manager_node_folder = "/proofgate/manager-node";

// From 12 on, pnpm is a program of its own, in a package for each platform.
std::optional<Package> native_part(const Json& manifest) {
  const std::string name = fmt::format("@pnpm/exe.linux-{}", host_architecture());
  const auto version = base::string_member(base::member(manifest, "optionalDependencies"), name);
  return version ? std::optional(Package{name, *version}) : std::nullopt;
}

VersionRange node_range_of(const Json& manifest) {
  return VersionRange::parse(base::string_member(base::member(manifest, "engines"), "node").value_or("*"))
      .value_or(VersionRange::any());
}

// Corepack takes SHA-224 too, which no other hash of ours needs.
void require_script_hash(const fs::path& script, const ToolchainRequest& request, const base::Deadline& deadline) {
  const auto [algorithm, hex] = base::cut(request.script_hash, ".");
  if (base::contains(std::array{"sha1", "sha224", "sha256", "sha384", "sha512"}, algorithm)) {
    const auto sum = base::run_process({.arguments = {fmt::format("{}sum", algorithm), script}}, deadline);
    if (sum.ok() && base::cut(sum.output, " ").first == hex) return;
  }
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                               "The registry's Yarn {} does not have the hash that \"packageManager\" pins; write the "
                               "pin again with `corepack use`.",
                               request.release.version);
}

std::string launcher(const std::vector<std::string>& command) {
  return fmt::format("#!/bin/sh\nexec {} \"$@\"\n", fmt::join(command, " "));
}

}  // namespace

Toolchain::Toolchain(ToolchainRequest request, const supply::Context& context)
    : request_(std::move(request)), context_(context), manager_version_(request_.release.version) {
  if (manager_name() == "npm") {
    node_ = provide_project_node(VersionRange::any());
    const Version bundled = node_.npm_version().value_or(Version{});
    if (is_pinned() ? bundled.text() == manager_version_ && !request_.release.integrity
                    : bundled.major >= manager_major()) {
      manager_version_ = bundled.text();
      return;
    }
    download_manager();
  } else {
    download_manager();
    node_ = provide_project_node(node_range_of(manager_manifest_));
  }
  if (const VersionRange needs = node_range_of(manager_manifest_); !needs.contains(node_.version)) {
    manager_node_ = provide_node({needs, request_.node.era, "what " + request_.release.id() + " needs"}, context_);
  }
}

NodeRuntime Toolchain::provide_project_node(const VersionRange& manager_needs) const {
  NodeRequirement requirement = request_.node;
  if (const VersionRange both = requirement.range.intersection(manager_needs); both.lowest()) requirement.range = both;
  try {
    return provide_node(requirement, context_);
  } catch (const evidence::Inconclusive& failure) {
    // Where one pinned release cannot be had, a later one of its line is better than no answer. describe() says so.
    const auto pinned = requirement.range.lowest();
    if (failure.reason() != evidence::Reason::runtime_unavailable || !pinned ||
        requirement.range.contains({pinned->major, pinned->minor + 1})) {
      throw;
    }
    requirement.range = VersionRange::parse("^" + pinned->text()).value();
    return provide_node(requirement, context_);
  }
}

const Registry& Toolchain::registry() {
  if (registry_) return *registry_;
  const auto ask_own_npm = [&] {
    const NodeRuntime node = node_.prefix.empty() ? provide_node({.era = request_.node.era}, context_) : node_;
    return Registry::from_npm(node.prefix / "bin/node", node.prefix / k_npm_folder, context_.deadline);
  };
  auto operators = Registry::from_npm_in_path(context_.deadline);
  return registry_.emplace(operators ? std::move(*operators) : ask_own_npm());
}

void Toolchain::unpack_manager(const fs::path& folder) {
  const base::Cache::Draft archives(context_.cache);
  std::string identity;
  const auto unpack = [&](const Package& package, const fs::path& target) {
    const Integrity sha512 = gather_packages({package}, registry(), archives.path(), context_).front();
    supply::unpack_tool(archives.path() / stored_name(sha512), target, context_.deadline);
    identity += fmt::format("{} {}\n", package.id(), sha512.text());
  };
  context_.note("Getting " + request_.release.id());
  unpack(request_.release, folder / "package");
  if (const auto native = native_part(base::parse_json(base::read_file(folder / "package/package.json")))) {
    unpack(*native, folder / "package/native");
  }
  if (!request_.script_hash.empty()) require_script_hash(folder / "package/bin/yarn.js", request_, context_.deadline);
  base::write_file(folder / "identity", identity);
}

void Toolchain::download_manager() {
  const Package& release = request_.release;
  const std::string key =
      base::sha256_hex(release.id() + " " + (release.integrity ? release.integrity->text() : request_.script_hash));
  manager_ = context_.cache.find_or_make("managers", key, [&](const fs::path& folder) { unpack_manager(folder); });
  manager_manifest_ = base::parse_json(base::read_file(manager_->path / "package/package.json"));
}

bool Toolchain::stands_in_for_npm_before_11() const {
  return !is_pinned() && request_.pinned_version.value_or(node_.npm_version().value_or(Version{})).major < 11;
}

void Toolchain::require_whole() const {
  if (node_.downloaded) supply::require_whole(*node_.downloaded, context_.cache);
  if (manager_node_ && manager_node_->downloaded) supply::require_whole(*manager_node_->downloaded, context_.cache);
  if (manager_) supply::require_whole(*manager_, context_.cache);
}

std::string Toolchain::describe() const {
  return fmt::format("Node {} ({}{}), {} {}", node_.version.text(), request_.node.origin,
                     request_.node.range.contains(node_.version) ? "" : ", which cannot be had here", manager_name(),
                     manager_version_);
}

std::string Toolchain::identity() const {
  return fmt::format("node {}\nmanager's node {}\nmanager {}\n", node_.identity,
                     manager_node_ ? manager_node_->identity : "",
                     manager_ ? base::read_file(manager_->path / "identity") : manager_version_);
}

std::string Toolchain::digest() const { return supply::runtime_digest(identity(), context_.cache); }

std::string Toolchain::manager_node_program() const {
  return fmt::format("{}/bin/node", manager_node_ ? k_manager_node_folder : k_node_folder);
}

std::string Toolchain::manager_entry_point() const {
  if (manager_name() == "npm" && !(manager_ && is_pinned()))
    return fmt::format("{}/{}/bin/npm-cli.js", k_node_folder, k_npm_folder);
  return manager_command().back();
}

std::vector<std::string> Toolchain::manager_command() const {
  if (!manager_) return {manager_node_program(), manager_entry_point()};
  if (manager().kind == ManagerKind::bun) return {k_bun_program};
  if (native_part(manager_manifest_)) return {fmt::format("{}/native/{}", k_manager_folder, manager_name())};
  const auto script = base::string_member(base::member(manager_manifest_, "bin"), manager_name());
  return {manager_node_program(), fmt::format("{}/{}", k_manager_folder, script.value_or(""))};
}

std::vector<std::string> Toolchain::program_names() const {
  std::vector<std::string> names{"node", "npm", "npx"};
  if (manager_name() != "npm") names.push_back(manager_name());
  if (manager().fetches_by_itself()) names.emplace_back(manager().kind == ManagerKind::bun ? "bunx" : "yarnpkg");
  return names;
}

void Toolchain::add_to(sandbox::Layout& layout) const {
  node_.mount(k_node_folder, layout);
  if (manager_node_) manager_node_->mount(k_manager_node_folder, layout);
  if (manager_) layout.mounts[k_manager_folder] = manager_->path / "package";

  const std::string node = fmt::format("{}/bin/node", k_node_folder);
  const std::string npm = fmt::format("{}/{}", k_node_folder, k_npm_folder);
  const auto program = [](std::string_view name) { return fmt::format("{}/{}", k_programs_folder, name); };
  layout.links[program("node")] = node;
  layout.files[program("npm")] = launcher({node, npm + "/bin/npm-cli.js"});
  layout.files[program("npx")] = launcher({node, npm + "/bin/npx-cli.js"});
  layout.files[fmt::format("{}/node-gyp", k_spare_programs_folder)] =
      launcher({node, npm + "/node_modules/node-gyp/bin/node-gyp.js"});
  if (manager_name() == "npm" && !is_pinned()) return;
  if (manager().kind == ManagerKind::bun) {
    layout.links[program("bun")] = layout.links[program("bunx")] = k_bun_program;
    return;
  }
  if (manager_name() == "yarn") {
    // Yarn gives scripts the Node that it runs on, so it must start on the one in PATH, which may be the reporters'.
    layout.files[program("yarn")] = layout.files[program("yarnpkg")] = launcher({"node", manager_entry_point()});
    return;
  }
  auto command = manager_command();
  command.insert(command.end(), manager().flags.begin(), manager().flags.end());
  layout.files[program(manager_name())] = launcher(command);
}

}  // namespace proofgate::ecosystems::javascript
