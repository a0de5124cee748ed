#include "ecosystems/javascript/inspection.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "ecosystems/javascript/toolchain_request.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// A workspace's script stands on a line of its own, after the workspace's name.
std::optional<std::string> stage_text(std::span<const Manifest> packages, const char* event,
                                      const std::optional<std::string>& command) {
  if (command) return base::trim(*command).empty() ? std::nullopt : command;
  std::vector<std::string> lines;
  for (const Manifest& package : packages) {
    if (const auto script = package.script(event))
      lines.push_back(package.folder.empty() ? *script : fmt::format("{}: {}", package.name(), *script));
  }
  return lines.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(lines, "\n")));
}

}  // namespace

Inspection inspect(const source::Tree& tree, const Declarations& declared) {
  const auto node_version = declared_node(declared);
  const auto depends_on_typescript = [&](const char* kind) {
    return base::member(declared.root.content, kind).contains("typescript");
  };
  Inspection inspection{
      .build = stage_text(declared.packages_that_build(), "build", declared.commands.build),
      .test = stage_text(declared.packages_that_test(), "test", declared.commands.test),
      .wire_members = {{"packageManager", declared.manager->name},
                       {"lockfile", declared.has_lockfile ? Json(declared.lockfile_path) : Json()},
                       {"nodeVersion", base::or_null(node_version)},
                       {"hasTypeScript", tree.contains("tsconfig.json") || depends_on_typescript("dependencies") ||
                                             depends_on_typescript("devDependencies")}}};
  auto& facts = inspection.facts;
  facts.emplace_back(
      "Manager", declared.has_lockfile
                     ? fmt::format("{}, {} packages in {}", declared.manager->name, declared.lockfile.packages().size(),
                                   declared.lockfile_path)
                     : declared.manager->name + ", with no lockfile: it resolves as of the commit's day");
  if (!declared.has_lockfile) inspection.first_contract_refusal = evidence::Reason::lockfile_missing;
  if (declared.manager->fetches_by_itself())
    inspection.first_contract_refusal = evidence::Reason::unsupported_package_manager;
  if (!declared.workspaces.empty())
    facts.emplace_back("Layout", fmt::format("{} workspaces", declared.workspaces.size()));
  facts.emplace_back("Node", node_version.value_or("not declared"));
  return inspection;
}

}  // namespace proofgate::ecosystems::javascript
