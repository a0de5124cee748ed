#include "ecosystems/rust/fetching.hpp"

#include <deque>

#include "ecosystems/rust/registry.hpp"
#include "ecosystems/rust/settings.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/stubs.hpp"
#include "ecosystems/rust/toml.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

// A workspace that names no registry learns nothing of the operator's others.
OperatorSettings registries_for(const Workspace& workspace) {
  OperatorSettings settings = read_operator_settings(base::current_environment());
  auto& registries = settings.registries;
  if (workspace.registries.empty()) registries.resize(1);
  for (const std::string& name : workspace.registries) {
    if (name == "crates-io") continue;
    const Json& own_index = workspace.setting({"registries", name, "index"});
    const auto known = std::ranges::find_if(registries, [&](const RegistrySetting& registry) {
      return !registry.name.empty() &&
             (own_index.is_null() ? variable_word(registry.name) == variable_word(name) : own_index == registry.index);
    });
    if (known == registries.end()) {
      throw Inconclusive(Reason::non_registry_dependency,
                         "A dependency comes from the registry \"{0}\", and Proofgate contacts no host that only a "
                         "repository names. Give its index under [registries.{0}] in this machine's {1}.",
                         name, (cargo_home(base::current_environment()) / "config.toml").string());
    }
    if (own_index.is_null()) known->name = name;
  }
  return settings;
}

}  // namespace

std::string in_work_folder(std::string_view path) { return path_below(sandbox::k_work_folder, path); }

Fetcher::Fetcher(const Workspace& workspace, const source::Tree& top, const Toolchain& toolchain,
                 supply::GitDependencies& git, const supply::Context& context)
    : folder_(workspace.root),
      toolchain_(toolchain),
      git_(git),
      context_(context),
      files_(stub_files(workspace, top)),
      operator_(registries_for(workspace)) {
  files_.merge(settings_with_only(workspace, base::strings_in(skill().json.at("fetchSettings"))));
}

Json Fetcher::inputs() const {
  Json registries = Json::array();
  for (const RegistrySetting& registry : operator_.registries)
    registries.push_back(Json::array({registry.name, registry.index, registry.served_from}));
  return {{"skill", skill().file.skill.hash},
          {"toolchain", toolchain_.tool.identity},
          {"folder", folder_},
          {"files", files_},
          {"git", git_.identity()},
          {"registries", registries}};
}

void Fetcher::prepare(supply::LayerDraft& draft) const {
  toolchain_.tool.add_to(draft.layout);
  git_.offer(draft.layout);
  draft.write(Toolchain::variables().at("CARGO_HOME") + "/config.toml", gateway_settings(operator_.registries));
  for (const auto& [path, content] : files_) draft.write(in_work_folder(path), content);
}

// Cargo prints no default. It does look up the host, in a sandbox where nothing answers.
std::string Fetcher::default_index() const {
  return context_.cache.remember("default index of " + toolchain_.tool.identity, std::chrono::days(30), [&] {
    sandbox::Layout layout{
        .files = {{"/tmp/ask/Cargo.toml", "package = {name = 'ask', version = '0.0.0'}\ndependencies.log = '0.4'\n"},
                  {"/tmp/ask/src/lib.rs", ""}},
        .secrets = context_.secrets};
    toolchain_.tool.add_to(layout);
    sandbox::Sandbox sandbox(layout, context_.limits);
    const auto asked = run_captured(sandbox,
                                    {{toolchain_program("cargo"), "fetch", "--manifest-path", "/tmp/ask/Cargo.toml"},
                                     {{"RUSTC", toolchain_program("rustc")},
                                      {"CARGO_NET_RETRY", "0"},
                                      {"CARGO_REGISTRIES_CRATES_IO_PROTOCOL", "sparse"}}},
                                    context_.deadline);
    if (sandbox.names_looked_up().size() == 1)
      return fmt::format("{}https://{}/", k_sparse_prefix, *sandbox.names_looked_up().begin());
    throw Inconclusive(
        Reason::registry_failure,
        "Cargo does not show its default registry; name a source for it in this machine's Cargo configuration. {}",
        asked.output);
  });
}

sandbox::Captured Fetcher::fetch(supply::LayerDraft& draft, std::vector<std::string> arguments,
                                 base::Environment variables) const {
  std::deque<SparseRegistry> registries;
  supply::Registries offered;
  for (RegistrySetting setting : operator_.registries) {
    if (setting.served_from.empty()) setting.served_from = default_index();
    offered.push_back(&registries.emplace_back(std::move(setting), operator_.request, context_.deadline));
  }
  arguments.insert(arguments.begin(), toolchain_program("cargo"));
  variables.merge(Toolchain::variables());
  // The gateway retries, and it sends nothing until it has the whole file.
  variables.insert(
      {{"CARGO_NET_RETRY", "0"}, {"CARGO_HTTP_TIMEOUT", "3600"}, {"CARGO_NET_GIT_FETCH_WITH_CLI", "true"}});
  return draft.fetch({std::move(arguments), std::move(variables), folder_}, offered);
}

}  // namespace proofgate::ecosystems::rust
