#include "ecosystems/python/packages/backend.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::uint64_t k_max_probed_bytes = 24 * base::k_mib;

struct BackendCall {
  const char* action;
  // For people.
  std::string subject;
  // Pins all that `place_source` writes.
  Json source;
  std::string folder;
  std::function<void(supply::LayerDraft&)> place_source;
};

struct BackendResult {
  supply::Layer layer;
  supply::Downloads downloads;
};

void require_compiler_for(const sandbox::Captured& result, const std::string& subject) {
  static const RE2 missing(R"(command '(?:[\w-]+-)?(?:gcc|g\+\+|cc)' failed: No such file|Python\.h: No such file)");
  if (result.exit_code == 0 || !RE2::PartialMatch(result.output, missing)) return;
  throw Inconclusive(Reason::build_tools_missing,
                     "{} has native code, and this machine cannot compile it; install g++ and python3-dev.", subject);
}

// Adds to the requirements what the backend turns out to need.
BackendResult call_backend(const BackendCall& call, BuildSystem& build, Installer& installer) {
  for (bool asks_for_needs = true;; asks_for_needs = false) {
    const VirtualEnvironment environment = installer.install_for_build(build.requirements);
    const Json inputs{{call.action, call.source},
                      {"backend", {environment.layer.entry.path.filename(), build.backend, build.backend_path}},
                      {"asksForNeeds", asks_for_needs}};
    supply::Layer layer = installer.provide_layer(inputs, [&](supply::LayerDraft& draft) {
      installer.context().note(fmt::format("Running the build backend of {}, offline", call.subject));
      call.place_source(draft);
      sandbox::Job job = backend_job(call.action, build, environment.mount("backend", draft.layout));
      job.folder = call.folder;
      if (asks_for_needs) job.environment["PROOFGATE_ASK_NEEDS"] = "1";
      const sandbox::Captured result = draft.run(job);
      require_compiler_for(result, call.subject);
      draft.require_success(result, fmt::format("{} could not be built offline", call.subject));
      draft.run({{"find", sandbox::k_work_folder, "-mindepth", "1", "-delete"}});
      draft.notes = base::json_or_null(draft.read("/layer/answer.json").value_or(""));
    });
    const Requirements needs = read_requirements(base::member(layer.notes, "needs"), {call.subject, ""});
    if (needs.empty() || !asks_for_needs) return {std::move(layer), environment.downloads()};
    append(build.requirements, needs);
  }
}

// Backends that take the version from tags need one.
void make_repository(const std::string& folder, const std::string& ref, supply::LayerDraft& draft) {
  constexpr const char* k_script =
      R"(git init -q && git add -A && git -c user.name=- -c user.email=- commit -q --allow-empty -m - &&
case $1 in v[0-9]*.* | [0-9]*.*) git tag "$1" ;; esac)";
  draft.run({.arguments = {"/bin/sh", "-c", k_script, "commit", ref}, .folder = folder});
}

// The package's files and those at the commit's top, the nearest first, for as long as they fit.
std::vector<std::string> files_for_backend(const std::string& folder, const source::Tree& tree) {
  std::vector<std::string> paths;
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.size <= base::k_mib && (source::is_within(path, folder) || !path.contains('/'))) paths.push_back(path);
  }
  std::ranges::stable_sort(paths, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
  std::uint64_t bytes = 0;
  std::erase_if(paths, [&](const std::string& path) {
    return (bytes += tree.entries().at(path).size + 100) > k_max_probed_bytes;
  });
  return paths;
}

}  // namespace

sandbox::Job backend_job(const char* action, const BuildSystem& build, const std::string& environment_folder) {
  sandbox::Job job{{environment_folder + "/bin/python", "-I", fmt::format("{}/proofgate_backend.py", k_scripts_folder),
                    action, build.backend},
                   {{"PATH", Toolchain::search_path(environment_folder)}}};
  job.arguments.insert(job.arguments.end(), build.backend_path.begin(), build.backend_path.end());
  return job;
}

BuiltWheel build_wheel(const SourceArchive& archive, Installer& installer) {
  const std::string name = archive.file.filename();
  const auto unpack = [&](supply::LayerDraft& draft) {
    const std::string inside = "/proofgate/source/" + name;
    draft.layout.mounts[inside] = archive.file;
    draft.require_success(draft.run({{installer.toolchain().python_program(), "-I", "-S",
                                      fmt::format("{}/proofgate_source.py", k_scripts_folder), "unpack", inside}}),
                          name + " could not be unpacked");
    if (archive.ref) make_repository("source", *archive.ref, draft);
  };
  const supply::Layer manifest =
      installer.provide_layer({{"manifestOf", archive.sha256}}, [&](supply::LayerDraft& draft) {
        unpack(draft);
        draft.notes = toml_or_null(draft.read("/work/source/pyproject.toml").value_or(""));
        draft.run({{"rm", "-rf", "source"}});
      });
  BuildSystem build = read_build_system(manifest.notes, {name, ""});
  auto [layer, downloads] = call_backend({"wheel", name, archive.sha256, "source", unpack}, build, installer);

  // The package's own code wrote it: it must be a plain file, and a wheel of no other package.
  const std::string wheel = base::string_member(layer.notes, "wheel").value_or("");
  const fs::path file = canonical(layer.files()) / "layer/wheels" / wheel;
  static const RE2 wheel_name(R"([\w.+!-]+\.whl)");
  if (!RE2::FullMatch(wheel, wheel_name) ||
      (!archive.package.empty() && normalized_name(base::cut(wheel, "-").first) != archive.package) ||
      weakly_canonical(file) != file || !is_regular_file(file)) {
    throw Inconclusive(Reason::install_failed, "Building {} gave no wheel of {}; depend on a version that has one.",
                       name, archive.package);
  }
  return {std::move(layer), file, std::move(downloads)};
}

void learn_dependencies(Package& package, const source::Tree& tree, Installer& installer) {
  const std::vector<std::string> paths = files_for_backend(package.folder, tree);
  Json source{package.folder};
  for (const std::string& path : paths) source.push_back({path, tree.entries().at(path).object});
  const auto place_source = [&](supply::LayerDraft& draft) {
    for (const auto& [path, content] : tree.read_all(paths)) draft.write("/work/" + path, content);
    make_repository("", "", draft);
  };
  const std::string subject = "the package in " + source::folder_text(package.folder);
  const BackendResult result =
      call_backend({"metadata", subject, source, package.folder, place_source}, package.build, installer);
  package.name = normalized_name(base::string_member(result.layer.notes, "name").value_or(package.name));
  package.take_metadata(base::strings_in(base::member(result.layer.notes, "requirements")));
}

}  // namespace proofgate::ecosystems::python
