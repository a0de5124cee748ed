#include "ecosystems/javascript/packages/layer.hpp"

#include "ecosystems/javascript/packages/fetching.hpp"
#include "ecosystems/javascript/packages/installed_packages.hpp"
#include "ecosystems/javascript/packages/stored_install.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Leaves only the node_modules folders, without the programs named as arguments, and what Yarn needs to run a script.
constexpr const char* k_tidy_script = R"(set -e
rm -rf .pnpm-store
find . \( -name node_modules -o -path '*/.yarn/cache' \) -type d -prune -o \
  ! -type d ! -name '.pnp.*' ! -name install-state.gz ! -name yarn.lock -exec rm -f {} +
find . -depth -type d -empty ! -path '*/node_modules/*' ! -path . -delete
find . -path '*/node_modules/.bin' -type d -prune -exec sh -c 'cd "$0" && rm -f "$@"' {} "$@" \;
)";

// The arguments are pairs of a target and its link.
constexpr const char* k_link_script = R"sh(set -e
while [ $# -gt 0 ]; do
  mkdir -p -- "$(dirname -- "$2")"
  [ -e "$2" ] || ln -s -- "$1" "$2"
  shift 2
done
)sh";

void finish_draft(supply::LayerDraft& draft, const LayerRecipe& recipe) {
  sandbox::Job tidy{{"/bin/sh", "-c", k_tidy_script, "tidy"}};
  tidy.arguments.insert(tidy.arguments.end(), recipe.reserved_programs.begin(), recipe.reserved_programs.end());
  draft.layout = {};
  draft.require_success(draft.run(tidy), "The installed dependencies cannot be tidied");
  Json& packages = draft.notes["scripts"] = Json::array();
  for (const Manifest& package :
       packages_with_install_scripts(draft.files() / path_below("work", recipe.folder), recipe.project_folders)) {
    packages.push_back({{"folder", package.folder}, {"manifest", package.content}, {"gyp", package.has_binding_gyp}});
  }
}

}  // namespace

Json layer_inputs(const LayerRecipe& recipe, const Toolchain& toolchain) {
  return {{"toolchain", toolchain.identity()},
          {"folder", recipe.folder},
          {"files", recipe.files},
          {"links", recipe.links},
          {"arguments", recipe.arguments},
          {"environment", recipe.environment},
          {"reserved", recipe.reserved_programs},
          {"day", base::or_null(recipe.resolved_as_of)},
          {"listing", recipe.lists_downloads},
          {"git", recipe.git == nullptr ? Json() : recipe.git->identity()},
          {"hooks", recipe.hook_files},
          {"forgiving", recipe.forgives_unlocked_optionals}};
}

void prepare_draft(supply::LayerDraft& draft, const LayerRecipe& recipe,
                   const std::map<std::string, std::string>& files, const Toolchain& toolchain) {
  const std::string project = path_below(sandbox::k_work_folder, recipe.folder);
  for (const auto& [path, content] : files) draft.write(path_below(project, path), content);
  if (!recipe.links.empty()) {
    sandbox::Job job{.arguments = {"/bin/sh", "-c", k_link_script, "link"}, .folder = recipe.folder};
    for (const auto& [link, target] : recipe.links) {
      const fs::path from = fs::path("/" + link).parent_path();
      job.arguments.insert(job.arguments.end(), {fs::path("/" + target).lexically_relative(from), link});
    }
    draft.require_success(draft.run(job), "The links to the project's packages cannot be made");
  }
  if (recipe.git != nullptr) {
    for (const auto& [name, tarball] : recipe.git->tarballs())
      draft.layout.files["/proofgate/" + git_tarball_path(name)] = tarball;
  }
  toolchain.add_to(draft.layout);
}

sandbox::Job manager_job(const LayerRecipe& recipe, const Toolchain& toolchain) {
  sandbox::Job job{
      .arguments = toolchain.manager_command(), .environment = recipe.environment, .folder = recipe.folder};
  job.arguments.insert(job.arguments.end(), recipe.arguments.begin(), recipe.arguments.end());
  return job;
}

bool mentions_any(const sandbox::Captured& result, const std::vector<std::string>& codes) {
  return std::ranges::any_of(codes, [&](const auto& code) { return result.output.contains(code); });
}

void require_lockfile_fits(const LayerRecipe& recipe, const Toolchain& toolchain, const sandbox::Captured& failed,
                           const supply::Context& context) {
  const Manager& manager = toolchain.manager();
  if (!mentions_any(failed, manager.mismatch_codes) || mentions_any(failed, manager.damage_codes)) return;
  context.note(failed.output);
  throw evidence::Inconclusive(
      evidence::Reason::lockfile_mismatch,
      "{} does not match the project's manifests or settings; run `{} install` and commit the result.",
      recipe.lockfile_path, manager.name);
}

Layer provide_layer(const LayerRecipe& recipe, Lockfile& lockfile, Toolchain& toolchain,
                    const supply::Context& context) {
  Layer layer{supply::provide_layer(layer_inputs(recipe, toolchain), context, [&](supply::LayerDraft& draft) {
    if (toolchain.manager().fetches_by_itself()) {
      prepare_draft(draft, recipe, recipe.files, toolchain);
      fetch_and_install(draft, recipe, toolchain, context);
    } else {
      install_from_store(draft, recipe, lockfile, toolchain, context);
    }
    finish_draft(draft, recipe);
  })};
  const Json& notes = layer.supplied.notes;
  for (const Json& package : notes.at("scripts")) {
    layer.packages_with_scripts.push_back(
        {package.at("folder").get<std::string>(), package.at("manifest"), package.at("gyp").get<bool>()});
  }
  layer.supplied.downloads.merge(notes.value("downloads", supply::Downloads{}));
  layer.fetched_packages = notes.value("packages", std::set<std::string>{});
  layer.resolution_hash = notes.value("resolution", "");
  layer.default_builds = notes.value("defaultBuilds", "");
  return layer;
}

}  // namespace proofgate::ecosystems::javascript
