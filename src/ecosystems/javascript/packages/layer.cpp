#include "ecosystems/javascript/packages/layer.hpp"

#include "base/encoding.hpp"
#include "ecosystems/javascript/packages/installed_packages.hpp"
#include "ecosystems/javascript/packages/package_store.hpp"
#include "evidence/reason.hpp"
#include "sandbox/identity.hpp"

namespace proofgate::embedded {
extern const std::string_view tarball_server;
}

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr const char* k_tarballs_folder = "/proofgate/tarballs";
constexpr const char* k_server_script = "/proofgate/tarball_server.cjs";
constexpr const char* k_server_index = "/proofgate/tarballs.json";

// Leaves only the node_modules folders, without the programs named as arguments.
constexpr const char* k_tidy_script = R"(set -e
rm -rf .pnpm-store
find . -name node_modules -type d -prune -o ! -type d -exec rm -f {} +
find . -depth -type d -empty ! -path '*/node_modules/*' ! -path . -delete
find . -path '*/node_modules/.bin' -type d -prune -exec sh -c 'cd "$0" && rm -f "$@"' {} "$@" \;
)";

std::string layer_key(const LayerRecipe& recipe, const Toolchain& toolchain) {
  Json inputs{{"toolchain", toolchain.identity()},    {"arguments", recipe.arguments},
              {"environment", recipe.environment},    {"reserved", recipe.reserved_programs},
              {"hooks", recipe.hook_files},           {"forgiving", recipe.forgives_unlocked_optionals},
              {"owner", sandbox::job_identity().user}};
  if (!recipe.links.empty()) inputs["links"] = recipe.links;
  if (!recipe.folder.empty()) inputs["folder"] = recipe.folder;
  for (const auto& [path, content] : recipe.files) inputs["files"][base::sha256_hex(path)] = base::sha256_hex(content);
  return base::sha256_hex(base::dump_json(inputs));
}

// npm finds a package in its cache by the integrity alone, and so needs no server.
void link_into_npm_cache(const std::vector<StoredPackage>& stored, sandbox::Layout& layout) {
  for (const auto& [sha512, path] : stored) {
    const std::string hex = base::to_hex(sha512.digest);
    layout.links[fmt::format("{}/.npm/_cacache/content-v2/sha512/{}/{}/{}", sandbox::k_home_folder, hex.substr(0, 2),
                             hex.substr(2, 2), hex.substr(4))] = path;
  }
}

sandbox::Job install_job(const LayerRecipe& recipe, const Toolchain& toolchain, const std::vector<Package>& packages,
                         const std::vector<StoredPackage>& stored, sandbox::Layout& layout) {
  sandbox::Job job{
      .arguments = toolchain.manager_command(), .environment = recipe.environment, .folder = recipe.folder};
  job.arguments.insert(job.arguments.end(), recipe.arguments.begin(), recipe.arguments.end());
  job.arguments.push_back(fmt::format("--registry={}", k_sandbox_registry));
  if (toolchain.manager_name() == "npm") {
    link_into_npm_cache(stored, layout);
    return job;
  }
  // pnpm has an address of its own for this scope.
  job.arguments.push_back(fmt::format("--config.@jsr:registry={}", k_sandbox_registry));
  Json index = Json::object();
  for (std::size_t at = 0; at < stored.size(); ++at) index[packages.at(at).tarball_path()] = stored[at].path;
  layout.files[k_server_script] = embedded::tarball_server;
  layout.files[k_server_index] = base::dump_json(index);
  job.arguments.insert(job.arguments.begin(),
                       {toolchain.manager_node_program(), k_server_script, k_sandbox_registry, k_server_index});
  return job;
}

bool reports_mismatch(const LayerRecipe& recipe, const sandbox::Captured& install) {
  return std::ranges::any_of(recipe.mismatch_codes, [&](const auto& code) { return install.output.contains(code); });
}

[[noreturn]] void throw_install_failure(const LayerRecipe& recipe, const Toolchain& toolchain,
                                        const sandbox::Captured& install) {
  if (reports_mismatch(recipe, install)) {
    throw Inconclusive(Reason::lockfile_mismatch,
                       "{} does not match the project's manifests or settings; run `{} install` and commit the result.",
                       recipe.lockfile_path, toolchain.manager_name());
  }
  throw Inconclusive(Reason::install_failed,
                     "{} could not install the dependencies (exit code {}); the log has its words.",
                     toolchain.manager_name(), install.exit_code);
}

void write_inputs(const fs::path& files, const LayerRecipe& recipe,
                  const std::map<std::string, std::string>& contents) {
  for (const auto& [path, content] : contents)
    base::write_file(files / recipe.folder / path, content, content.starts_with("#!") ? 0755 : 0644);
  for (const auto& [path, target] : recipe.links) {
    const fs::path link = files / recipe.folder / path;
    create_directories(link.parent_path());
    if (!exists(link))
      create_directory_symlink((files / recipe.folder / target).lexically_relative(link.parent_path()), link);
  }
  sandbox::give_to_job(files);
}

// Whether pnpm, with the repository's hooks, finds that the lockfile fits the manifests. False if they cannot run.
bool fits_under_hooks(const LayerRecipe& recipe, const Toolchain& toolchain, const supply::Context& context) {
  const base::Cache::Draft draft(context.cache);
  auto contents = recipe.files;
  contents.insert(recipe.hook_files.begin(), recipe.hook_files.end());
  write_inputs(draft.path() / "work", recipe, contents);
  sandbox::Layout layout{.work = sandbox::WorkFolder::overlay, .work_source = draft.path(), .secrets = context.secrets};
  toolchain.add_to(layout);
  sandbox::Job job = install_job(recipe, toolchain, {}, {}, layout);
  std::erase_if(job.arguments, [](const std::string& argument) { return argument.contains("ignore-pnpmfile"); });
  job.arguments.emplace_back("--lockfile-only");
  sandbox::Sandbox sandbox(layout, context.limits);
  context.note("Checking the lockfile with the pnpmfile's hooks");
  const auto result = run_captured(sandbox, job, context.deadline);
  if (result.exit_code == 0) return true;
  context.note(result.output);
  if (reports_mismatch(recipe, result)) throw_install_failure(recipe, toolchain, result);
  context.note("The pnpmfile cannot run on its own, so the manifests must fit the lockfile without it");
  return false;
}

std::map<std::string, std::string> install_inputs(const LayerRecipe& recipe, Lockfile& lockfile,
                                                  const std::vector<StoredPackage>& stored,
                                                  bool takes_locked_manifests) {
  auto contents = recipe.files;
  if (recipe.forgives_unlocked_optionals) lockfile.forget_unlocked_optional_dependencies();
  for (auto& [folder, text] : lockfile.completed(stored))
    contents[path_below(folder, recipe.lockfile_path)] = std::move(text);
  if (!takes_locked_manifests) return contents;
  for (const std::string& folder : recipe.project_folders) {
    std::string& manifest = contents.at(path_below(folder, "package.json"));
    manifest = base::dump_json(lockfile.as_locked(folder, base::parse_json(manifest, base::RepeatedNames::last_wins)));
  }
  return contents;
}

void install(const fs::path& files, const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
             const supply::Context& context) {
  const bool hooks_agree = !recipe.hook_files.empty() && fits_under_hooks(recipe, toolchain, context);
  const base::Cache::Draft tarballs(context.cache);
  std::vector<StoredPackage> stored;
  if (const auto& packages = lockfile.packages(); !packages.empty()) {
    for (const Integrity& sha512 : gather_packages(packages, toolchain.registry(), tarballs.path(), context)) {
      stored.push_back({sha512, path_below(k_tarballs_folder, stored_name(sha512))});
    }
  }
  write_inputs(files, recipe, install_inputs(recipe, lockfile, stored, hooks_agree));

  sandbox::Layout layout{.mounts = {{k_tarballs_folder, tarballs.path()}},
                         .work = sandbox::WorkFolder::shared,
                         .work_source = files,
                         .secrets = context.secrets};
  toolchain.add_to(layout);
  const sandbox::Job job = install_job(recipe, toolchain, lockfile.packages(), stored, layout);
  sandbox::Sandbox sandbox(layout, context.limits);
  context.note(fmt::format("Installing with {} {}", toolchain.manager_name(), toolchain.manager_version()));
  if (const auto result = run_captured(sandbox, job, context.deadline); result.exit_code != 0) {
    context.note(result.output);
    throw_install_failure(recipe, toolchain, result);
  }
  sandbox::Job tidy{{"/bin/sh", "-c", k_tidy_script, "tidy"}};
  tidy.arguments.insert(tidy.arguments.end(), recipe.reserved_programs.begin(), recipe.reserved_programs.end());
  if (const auto result = run_captured(sandbox, tidy, context.deadline); result.exit_code != 0) {
    throw Inconclusive(Reason::install_failed, "The installed dependencies cannot be tidied: {}", result.output);
  }
}

}  // namespace

Layer provide_layer(const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                    const supply::Context& context) {
  Layer layer{.was_cached = true};
  layer.entry = context.cache.find_or_make("layers", layer_key(recipe, toolchain), [&](const fs::path& folder) {
    layer.was_cached = false;
    install(folder / "files/work", recipe, lockfile, toolchain, context);
    Json packages = Json::array();
    for (const Manifest& package :
         packages_with_install_scripts(folder / path_below("files/work", recipe.folder), recipe.project_folders)) {
      packages.push_back({{"folder", package.folder}, {"manifest", package.content}, {"gyp", package.has_binding_gyp}});
    }
    base::write_file(folder / "scripts.json", base::dump_json(packages));
  });
  for (const Json& package : base::parse_json(base::read_file(layer.entry.path / "scripts.json"))) {
    layer.packages_with_scripts.push_back(
        {package.at("folder").get<std::string>(), package.at("manifest"), package.at("gyp").get<bool>()});
  }
  return layer;
}

}  // namespace proofgate::ecosystems::javascript
