#include "ecosystems/javascript/packages/stored_install.hpp"

#include "base/encoding.hpp"
#include "ecosystems/javascript/packages/package_store.hpp"

namespace proofgate::embedded {
extern const std::string_view tarball_server;
}

namespace proofgate::ecosystems::javascript {
namespace {

constexpr const char* k_tarballs_folder = "/proofgate/tarballs";
constexpr const char* k_server_script = "/proofgate/tarball_server.cjs";
constexpr const char* k_server_index = "/proofgate/tarballs.json";

// npm finds a package in its cache by the integrity alone, and so needs no server.
void link_into_npm_cache(const std::vector<StoredPackage>& stored, sandbox::Layout& layout) {
  for (const auto& [sha512, path] : stored) {
    const std::string hex = base::to_hex(sha512.digest);
    layout.links[fmt::format("{}/.npm/_cacache/content-v2/sha512/{}/{}/{}", sandbox::k_home_folder, hex.substr(0, 2),
                             hex.substr(2, 2), hex.substr(4))] = path;
  }
}

std::map<std::string, StoredPackage> stored_from_git(const LayerRecipe& recipe) {
  std::map<std::string, StoredPackage> stored;
  if (recipe.git == nullptr) return stored;
  for (const auto& [name, tarball] : recipe.git->tarballs()) {
    base::Hasher hasher(base::HashAlgorithm::sha512);
    hasher.update(tarball);
    stored[name] = {{base::HashAlgorithm::sha512, hasher.finish()}, "/proofgate/" + git_tarball_path(name)};
  }
  return stored;
}

sandbox::Job install_job(const LayerRecipe& recipe, const Toolchain& toolchain, const std::vector<Package>& packages,
                         const std::vector<StoredPackage>& stored, sandbox::Layout& layout) {
  sandbox::Job job = manager_job(recipe, toolchain);
  job.arguments.push_back(fmt::format("--registry={}", k_sandbox_registry));
  if (toolchain.manager_name() == "npm") {
    link_into_npm_cache(stored, layout);
    for (const auto& [name, package] : stored_from_git(recipe)) link_into_npm_cache({package}, layout);
    return job;
  }
  // pnpm has an address of its own for this scope.
  job.arguments.push_back(fmt::format("--config.@jsr:registry={}", k_sandbox_registry));
  Json index = Json::object();
  for (std::size_t at = 0; at < stored.size(); ++at) index[packages.at(at).tarball_path()] = stored[at].path;
  for (const auto& [name, package] : stored_from_git(recipe)) index[git_tarball_path(name)] = package.path;
  layout.files[k_server_script] = embedded::tarball_server;
  layout.files[k_server_index] = base::dump_json(index);
  job.arguments.insert(job.arguments.begin(),
                       {toolchain.manager_node_program(), k_server_script, k_sandbox_registry, k_server_index});
  return job;
}

// Whether pnpm, with the repository's hooks, finds that the lockfile fits the manifests. False if they cannot run.
bool fits_under_hooks(const LayerRecipe& recipe, const Toolchain& toolchain, const supply::Context& context) {
  const base::Cache::Draft folder(context.cache);
  supply::LayerDraft draft(folder.path(), context);
  auto contents = recipe.files;
  contents.insert(recipe.hook_files.begin(), recipe.hook_files.end());
  prepare_draft(draft, recipe, contents, toolchain);
  sandbox::Job job = install_job(recipe, toolchain, {}, {}, draft.layout);
  std::erase_if(job.arguments, [](const std::string& argument) { return argument.contains("ignore-pnpmfile"); });
  job.arguments.emplace_back("--lockfile-only");
  context.note("Checking the lockfile with the pnpmfile's hooks");
  const auto result = draft.run(job);
  if (result.exit_code == 0) return true;
  require_lockfile_fits(recipe, toolchain, result, context);
  context.note(result.output);
  context.note("The pnpmfile cannot run on its own, so the manifests must fit the lockfile without it");
  return false;
}

std::map<std::string, std::string> install_inputs(const LayerRecipe& recipe, Lockfile& lockfile,
                                                  const std::vector<StoredPackage>& stored,
                                                  bool takes_locked_manifests) {
  auto contents = recipe.files;
  if (recipe.forgives_unlocked_optionals) lockfile.forget_unlocked_optional_dependencies();
  for (auto& [folder, text] : lockfile.completed(stored, stored_from_git(recipe)))
    contents[path_below(folder, recipe.lockfile_path)] = std::move(text);
  if (!takes_locked_manifests) return contents;
  for (const std::string& folder : recipe.project_folders) {
    std::string& manifest = contents.at(path_below(folder, "package.json"));
    manifest = base::dump_json(lockfile.as_locked(folder, base::parse_json(manifest, base::RepeatedNames::last_wins)));
  }
  return contents;
}

supply::Downloads hashes_of(const std::vector<Package>& packages, const std::vector<StoredPackage>& stored,
                            const fs::path& folder, const base::Deadline& deadline) {
  supply::Downloads downloads;
  for (std::size_t at = 0; at < stored.size(); ++at) {
    downloads[path_below(k_registry_name, packages[at].tarball_path())] =
        base::to_hex(base::hash_file(folder / stored_name(stored[at].sha512), base::HashAlgorithm::sha256, deadline));
  }
  return downloads;
}

}  // namespace

void install_from_store(supply::LayerDraft& draft, const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                        const supply::Context& context) {
  const bool hooks_agree = !recipe.hook_files.empty() && fits_under_hooks(recipe, toolchain, context);
  const base::Cache::Draft tarballs(context.cache);
  const auto& packages = lockfile.packages();
  std::vector<StoredPackage> stored;
  if (!packages.empty()) {
    for (const Integrity& sha512 : gather_packages(packages, toolchain.registry(), tarballs.path(), context)) {
      stored.push_back({sha512, path_below(k_tarballs_folder, stored_name(sha512))});
    }
  }
  if (recipe.lists_downloads) draft.notes["downloads"] = hashes_of(packages, stored, tarballs.path(), context.deadline);
  prepare_draft(draft, recipe, install_inputs(recipe, lockfile, stored, hooks_agree), toolchain);

  draft.layout.mounts[k_tarballs_folder] = tarballs.path();
  const sandbox::Job job = install_job(recipe, toolchain, packages, stored, draft.layout);
  context.note(fmt::format("Installing with {} {}", toolchain.manager_name(), toolchain.manager_version()));
  const auto result = draft.run(job);
  if (result.exit_code != 0) require_lockfile_fits(recipe, toolchain, result, context);
  draft.require_success(result, toolchain.manager_name() + " could not install the dependencies");
}

}  // namespace proofgate::ecosystems::javascript
