#include "ecosystems/go/toolchain.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "ecosystems/go/toolchain_sources.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::go {
namespace {

using supply::ToolVersion;

std::vector<fs::path> installed_roots(const supply::Context& /*context*/) {
  std::vector<fs::path> roots = supply::prefixes_in_path("go");
  if (const auto named = base::variable("GOROOT")) roots.emplace_back(*named);
  roots.insert(roots.end(), {"/usr/local/go", "/usr/lib/go"});
  // Where golang.org/dl puts them.
  std::ranges::move(base::list_folder(base::variable("HOME").value_or("") + "/sdk"), std::back_inserter(roots));
  // A version manager's `go` is a launcher with no library beside it.
  std::erase_if(roots, [](const fs::path& root) {
    std::error_code unreadable;
    return !is_directory(root / "src/runtime", unreadable);
  });
  return roots;
}

std::vector<std::unique_ptr<supply::ToolSource>> download_sources(const supply::Context& context) {
  std::vector<std::unique_ptr<supply::ToolSource>> sources;
  sources.push_back(toolchain_module_source(context));
  sources.push_back(supply::conda_source("go-nocgo", k_go_folder, context));
  sources.push_back(official_go_source(context));
  return sources;
}

// A release candidate counts as the least of its series.
ToolVersion version_in_line(const std::string& text) {
  static const RE2 numbers(R"(^(?:go)?(\d+(?:\.\d+)+))");
  std::string found;
  RE2::PartialMatch(text, numbers, &found);
  return ToolVersion::find_in(found).value_or(ToolVersion{});
}

const supply::ToolKind& go_toolchain() {
  static const supply::ToolKind kind{
      .name = "Go",
      .folder = k_go_folder,
      .version_command = {"bin/go", "version"},
      .parts = {"bin", "pkg", "src", "lib", "misc", "api", "VERSION", "go.env"},
      .installed = installed_roots,
      .sources = download_sources,
      .remedy = "Install such a Go and put it in PATH, or name a mirror of Go's downloads in GO_DOWNLOAD_MIRROR."};
  return kind;
}

const ModFile& leading_file(const Workspace& workspace) {
  return workspace.work_file ? *workspace.work_file : workspace.main_modules.begin()->second;
}

ToolVersion least_version(const Workspace& workspace) {
  ToolVersion least = version_in_line(leading_file(workspace).go);
  for (const auto& [folder, module] : workspace.main_modules) least = std::max(least, version_in_line(module.go));
  return least;
}

ToolVersion wanted_version(const Workspace& workspace) {
  return std::max(least_version(workspace), version_in_line(leading_file(workspace).toolchain));
}

}  // namespace

supply::ToolPin toolchain_pin(const Workspace& workspace) {
  const ToolVersion wanted = wanted_version(workspace);
  return {.origin = wanted.numbers.empty() ? "any version"
                                           : fmt::format("{} asks for {} or later",
                                                         workspace.work_file ? "go.work" : "go.mod", wanted.text()),
          .fits = [=](const ToolVersion& version) { return version >= wanted; },
          .will_do = [least = least_version(workspace)](const ToolVersion& version) { return version >= least; }};
}

supply::Tool provide_go(const Workspace& workspace, const supply::Context& context) {
  static const supply::ToolKind present_only = [] {
    supply::ToolKind kind = go_toolchain();
    kind.sources = [](const supply::Context&) { return std::vector<std::unique_ptr<supply::ToolSource>>(); };
    return kind;
  }();
  supply::ToolPin pin = toolchain_pin(workspace);
  try {
    return supply::provide_tool(present_only, {.fits = pin.fits}, context);
  } catch (const evidence::Inconclusive& none) {
    if (none.reason() != evidence::Reason::runtime_unavailable) throw;
  }
  // Before 1.21, the `go` line named a language and no release.
  if (const ToolVersion wanted = wanted_version(workspace); wanted >= ToolVersion{{1, 21}}) {
    pin.fits = [=](const ToolVersion& version) {
      return version >= wanted && version.starts_with({{wanted.numbers[0], wanted.numbers[1]}});
    };
  }
  return supply::provide_tool(go_toolchain(), pin, context);
}

bool has_c_compiler(const base::Environment& recipe_variables) {
  const auto named = recipe_variables.find("CC");
  const std::string_view program = named == recipe_variables.end() ? "gcc" : base::cut(named->second, " ").first;
  return program.contains('/') || base::find_program(program, sandbox::k_system_path);
}

std::vector<Diagnosis> diagnose_toolchain(const supply::Context& context) {
  std::set<std::string> versions;
  for (const supply::Tool& tool : present_tools(go_toolchain(), context)) versions.insert(tool.version.text());
  const std::string detail =
      fmt::format("{}; others are downloaded when a go.mod asks for them",
                  versions.empty() ? "none here" : fmt::format("{} here", fmt::join(versions, ", ")));
  if (has_c_compiler()) return {{"go", Health::ok, detail}};
  return {{"go", Health::warning, detail + "; cgo has no C compiler", "sudo apt-get install gcc libc6-dev"}};
}

}  // namespace proofgate::ecosystems::go
