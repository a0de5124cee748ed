#include "ecosystems/go/modules_layer.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/go/proxy.hpp"
#include "ecosystems/go/skill.hpp"
#include "ecosystems/go/toolchain.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::go {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr const char* k_modules_folder = "/proofgate/go-modules";
constexpr const char* k_telemetry_folder = "/proofgate/go-telemetry";

void explain_failed_download(const std::string& output, const Workspace& workspace, const Proxies& proxies) {
  static const RE2 mismatch(R"(verifying (\S+): checksum mismatch)");
  if (std::string module; RE2::PartialMatch(output, mismatch, &module)) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "The proxy's {} does not have the checksum in go.sum. Find out which of the two was changed.",
                       module);
  }
  refuse_if_untidy(output);
  if (proxies.addresses().empty()) {
    throw Inconclusive(Reason::registry_failure,
                       "This machine's GOPROXY names no proxy, and modules come from nowhere else. Name one with `go "
                       "env -w GOPROXY=ADDRESS`, or commit the result of `go mod vendor`.");
  }
  for (const auto& [module, version] : workspace.outside_requirements()) {
    if (!proxies.is_private(module) || !output.contains(module)) continue;
    throw Inconclusive(Reason::non_registry_dependency,
                       "GOPRIVATE or GONOPROXY keeps {} from the proxies, and modules come from nowhere else. Serve it "
                       "from a proxy of your own with GONOPROXY=none, or commit the result of `go mod vendor`.",
                       module);
  }
}

}  // namespace

base::Environment go_variables() {
  return {{"PATH", fmt::format("{}/bin:{}", k_go_folder, sandbox::k_system_path)},
          {"GOCACHE", fmt::format("{}/go-build", sandbox::k_layer_folder)},
          {"GOMODCACHE", fmt::format("{}/modules", k_modules_folder)},
          {"TEST_TELEMETRY_DIR", k_telemetry_folder}};
}

void add_go(const supply::Tool& tool, const supply::Layer* modules, sandbox::Layout& layout) {
  tool.add_to(layout);
  if (modules != nullptr) layout.mounts[k_modules_folder] = modules->files() / "layer";
  // In a new home, each `go` would start a second process to look after its counters.
  layout.files[fmt::format("{}/mode", k_telemetry_folder)] = "off";
}

void write_manifests(const Workspace& workspace, supply::LayerDraft& draft) {
  for (const auto& [path, text] : workspace.manifests) draft.write(path_below(sandbox::k_work_folder, path), text);
}

void refuse_if_untidy(std::string_view complaint) {
  static const RE2 untidy(R"((missing go\.sum entry[^;(\n]*|updates to go\.\w+ needed|malformed go\.sum))");
  if (complaint.contains("inconsistent vendoring")) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "vendor/modules.txt does not match go.mod. Run `go mod vendor`, and commit the result.");
  }
  if (std::string words; RE2::PartialMatch(complaint, untidy, &words)) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "go.mod and go.sum are out of date: {}. Run `go mod tidy`, and commit both.", base::trim(words));
  }
}

supply::Layer provide_modules(const Workspace& workspace, const supply::Tool& tool, const supply::Context& context) {
  const Json inputs{{"go modules", workspace.manifests},
                    {"folder", workspace.folder},
                    {"toolchain", tool.identity},
                    {"skill", skill().file.skill.hash}};
  return supply::provide_layer(inputs, context, [&](supply::LayerDraft& draft) {
    const Proxies proxies = Proxies::of_operator(base::find_program("go").value_or(tool.prefix / "bin/go"), context);
    add_go(tool, nullptr, draft.layout);
    write_manifests(workspace, draft);
    base::Environment variables{{"GOPROXY", supply::gateway_address(proxies.name())},
                                {"GOMODCACHE", fmt::format("{}/modules", sandbox::k_layer_folder)},
                                {"GOCACHE", "/tmp/go-build"},
                                // So many downloads run at once.
                                {"GOMAXPROCS", "16"}};
    variables.merge(go_variables());
    variables.insert(skill().environment.begin(), skill().environment.end());
    const auto result =
        draft.fetch({{"go", "mod", "download", "-modcacherw"}, variables, workspace.folder}, {&proxies});
    if (result.exit_code != 0) explain_failed_download(result.output, workspace, proxies);
    draft.require_success(result, "Go could not download the modules");
  });
}

evidence::Dependencies describe_modules(const Workspace& workspace, const supply::Layer* layer) {
  evidence::Dependencies described{.lockfile =
                                       path_below(workspace.folder, workspace.work_file ? "go.work" : "go.sum")};
  std::string checksums;
  for (const auto& [path, text] : workspace.manifests) {
    if (workspace.work_file || path == described.lockfile) checksums += text;
  }
  described.lockfile_sha256 = base::sha256_hex(checksums);
  if (layer == nullptr) {
    for (const auto& [module, version] : workspace.outside_requirements())
      described.packages.insert(fmt::format("{}@{}", module, version));
    return described;
  }
  described.downloads = layer->downloads;
  for (const auto& [name, hash] : layer->downloads) {
    if (auto module = module_in_archive(base::cut(name, "/").second)) described.packages.insert(std::move(*module));
  }
  return described;
}

}  // namespace proofgate::ecosystems::go
