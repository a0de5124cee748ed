#include "ecosystems/javascript/toolchain_request.hpp"

#include <re2/re2.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/runtime/workflow_node.hpp"
#include "ecosystems/tree_files.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::optional<std::string> declared_engine(const Declarations& declared, std::string_view name) {
  const Json& manifest = declared.root.content;
  for (const char* kind : {"runtime", "packageManager"}) {
    const Json& engines = base::member(base::member(manifest, "devEngines"), kind);
    for (const Json& engine : engines.is_array() ? engines : Json::array({engines})) {
      const auto version = base::string_member(engine, "version");
      if (version && base::string_member(engine, "name") == name) return version;
    }
  }
  return base::string_member(base::member(manifest, "engines"), name);
}

NodeRequirement node_requirement(const Declarations& declared, std::uint32_t era) {
  if (declared.node_pin) {
    const auto& [file, text] = *declared.node_pin;
    const std::string origin = fmt::format("{} says {}", file, base::head(base::lines(text).front(), 40));
    const auto range = parse_node_pin(text, era);
    if (range) return {*range, era, origin};
    throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                                 "{}, which is no Node version; write one such as 22 or lts/*.", origin);
  }
  // Package managers only warn about a range that they cannot read.
  const auto engine = declared_engine(declared, "node");
  const auto range = engine ? VersionRange::parse(*engine) : std::nullopt;
  return range ? NodeRequirement{*range, era, "package.json says " + *engine} : NodeRequirement{.era = era};
}

std::uint32_t oldest_tested_node(const source::Tree& top, std::uint32_t era) {
  const auto workflows = top.paths_in(".github/workflows");
  std::set<std::uint32_t> majors;
  read_each(top, {workflows.begin(), workflows.end()}, [&](const std::string& /*path*/, const std::string& text) {
    if (const auto major = oldest_node_in_workflow(text, era)) majors.insert(*major);
  });
  return majors.empty() ? 0 : *majors.begin();
}

// "pnpm@VERSION", then perhaps "+sha512.HEX".
struct ManagerPin {
  std::string version;
  std::string hash;
};

ManagerPin manager_pin(const Declarations& declared) {
  const std::string pin = base::string_member(declared.root.content, "packageManager").value_or("");
  const auto [id, hash] = base::cut(base::trim(pin), "+");
  ManagerPin own{split_package_id(id).second, std::string(hash)};
  if (!declared.manager_pin || declared.manager_pin == own.version) return own;
  if (!declared.is(ManagerKind::bun)) return {*declared.manager_pin};
  const auto version = Version::parse(*declared.manager_pin);
  return own.version.empty() && version ? ManagerPin{version->text()} : own;
}

Package pinned_manager(const Declarations& declared, const ManagerPin& pin) {
  const auto [algorithm, hex] = base::cut(pin.hash, ".");
  Package manager{declared.manager->package, pin.version};
  if (manager.name == declared.manager->name)
    manager.integrity =
        Integrity::parse(fmt::format("{}-{}", algorithm, base::to_base64(base::from_hex(hex).value_or(""))));
  if (manager.is_well_formed()) return manager;
  throw evidence::Inconclusive(
      evidence::Reason::runtime_unavailable,
      "\"packageManager\" says {}@{}, which is no exact version; write one such as pnpm@10.33.0.",
      declared.manager->name, pin.version);
}

std::optional<Version> pinned_version(const Declarations& declared) {
  static const RE2 exact(R"(\s*\w+@(\d+\.\d+\.\d+)(?:\+.*)?\s*)");
  std::string version;
  RE2::FullMatch(base::string_member(declared.root.content, "packageManager").value_or(""), exact, &version);
  return Version::parse(version);
}

Package choose_release(const Declarations& declared, int commit_year) {
  const Manager& manager = *declared.manager;
  // An npm before 11 may run the prepare script of a folder that it copies, in spite of --ignore-scripts.
  const std::uint32_t oldest_npm = declared.lockfile.copied_paths().empty() ? 10 : 11;
  const bool is_followed = manager.name != "npm" || pinned_version(declared).value_or(Version{}).major >= oldest_npm;
  if (const ManagerPin pin = manager_pin(declared); !pin.version.empty() && is_followed)
    return pinned_manager(declared, pin);

  const auto range =
      VersionRange::parse(declared_engine(declared, manager.name).value_or("*")).value_or(VersionRange::any());
  return std::ranges::max(manager.releases, {},
                          [&](const ManagerRelease& release) {
                            return std::tuple(base::contains(release.lockfile_formats, declared.lockfile.format()),
                                              range.contains(Version::parse(release.package.version).value()),
                                              release.since <= commit_year);
                          })
      .package;
}

}  // namespace

std::optional<std::string> declared_node(const Declarations& declared) {
  const auto text = declared.node_pin ? declared.node_pin->second : declared_engine(declared, "node");
  return base::trim(text.value_or("")).empty() ? std::nullopt : text;
}

std::chrono::sys_days day_of_commit(const source::Tree& tree) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return std::chrono::floor<std::chrono::days>(std::min(tree.commit_time(), now));
}

ToolchainRequest toolchain_request(const source::Tree& tree, const Declarations& declared, std::chrono::sys_days day) {
  NodeRequirement node = node_requirement(declared, lts_major_at(day));
  if (!declared.node_pin) node.oldest_tested = oldest_tested_node(tree.top(), node.era);
  return {std::move(node), declared.manager,
          choose_release(declared, static_cast<int>(std::chrono::year_month_day(day).year())), pinned_version(declared),
          declared.is(ManagerKind::berry) ? manager_pin(declared).hash : ""};
}

}  // namespace proofgate::ecosystems::javascript
