#include "ecosystems/rust/dependencies.hpp"

#include "base/text.hpp"
#include "base/time.hpp"
#include "ecosystems/rust/settings.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/toml.hpp"
#include "supply/system.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

// The first minor versions of Cargo with --keep-going, and with --publish-time.
constexpr int k_keeps_going_minor = 74;
constexpr int k_resolves_by_date_minor = 93;

void fetch_locked(const Workspace& workspace, const Fetcher& fetcher, supply::LayerDraft& draft) {
  const auto fetched = fetcher.fetch(draft, {"fetch", "--locked"});
  static const RE2 mismatch(R"((?m)^error: (?:.*--locked was passed|checksum for .* changed between lock files))");
  if (fetched.exit_code != 0 && RE2::PartialMatch(fetched.output, mismatch)) {
    throw Inconclusive(
        Reason::lockfile_mismatch,
        "{} does not match the manifests or the registry. Run `cargo update --workspace`, and commit it. {}",
        workspace.lockfile_path(), base::head(fetched.output.substr(fetched.output.find("error: ")), 300));
  }
  draft.require_success(fetched, "Cargo could not fetch the dependencies");
}

// Cargo's first error about a dependency. A recipe's options may fail here for other reasons, such as a variable in
// them.
std::string first_foreign_error(const std::string& output, const Workspace& workspace) {
  static const RE2 next_error(R"((?m)^(error: (?:could not compile `([^` ]+)`|failed to run custom build command|)"
                              R"(rustc \S+ is not supported|package .* requires rustc).*))");
  re2::StringPiece rest(output);
  for (std::string line, package; RE2::FindAndConsume(&rest, next_error, &line, &package);) {
    const auto is_it = [&](const auto& own) { return value_at(own.second, {"package", "name"}) == package; };
    if (std::ranges::none_of(workspace.manifests, is_it)) return line;
  }
  return "";
}

std::string compile(const Workspace& workspace, const Compilation& compilation, supply::LayerDraft& draft,
                    const supply::Context& context) {
  std::string problem;
  for (std::vector<std::string> arguments : compilation.builds) {
    arguments.insert(arguments.begin(), toolchain_program("cargo"));
    arguments.insert(arguments.end(), {"--keep-going", "--locked", "--quiet", "--message-format=short"});
    const auto compiled = draft.run({std::move(arguments), compilation.variables, workspace.root});
    if (!problem.empty()) continue;
    problem = first_foreign_error(compiled.output, workspace);
    if (!problem.empty()) context.note(compiled.output);
  }
  return problem;
}

// A folder that is left could stand where the commit has a file or a link.
void remove_from_work_folder(const std::set<std::string>& paths, supply::LayerDraft& draft) {
  std::string list;
  for (const std::string& path : paths) list.append(path).push_back('\0');
  const base::Fd input = base::Fd::in_memory(list);
  constexpr const char* k_script =
      R"(xargs -0 sh -ec 'rm -f -- "$@"; dirname -z -- "$@" | xargs -0 rmdir -p -- 2>/dev/null || true' remove)";
  draft.require_success(draft.run({.arguments = {"/bin/sh", "-c", k_script}, .input_descriptor = input.get()}),
                        "The stubs could not be removed");
}

}  // namespace

std::vector<supply::GitDependency> git_dependencies_of(const Workspace& workspace,
                                                       const std::optional<Lockfile>& lockfile,
                                                       const source::Tree& tree) {
  static const RE2 parts(R"(([^?#]*)(?:\?\w+=([^#]*))?(?:#(.*))?)");
  std::vector<supply::GitDependency> found;
  if (workspace.is_vendored()) return found;
  for (const auto& [source, name] : lockfile ? lockfile->git_dependencies : workspace.git_dependencies) {
    std::string address = source;
    std::string ref;
    std::string commit;
    RE2::FullMatch(source, parts, &address, &ref, &commit);
    RE2::GlobalReplace(&ref, "%2[Ff]", "/");
    found.push_back(supply::GitDependency::read(name, address, ref, commit, tree));
  }
  return found;
}

Resolution resolve(const Workspace& workspace, const std::optional<Lockfile>& start, const Fetcher& fetcher,
                   std::chrono::sys_seconds commit_time, const Toolchain& toolchain, const supply::Context& context) {
  const std::string day = base::format_time(commit_time).substr(0, 10);
  const std::string path = in_work_folder(workspace.lockfile_path());
  const Json inputs{{"resolution", fetcher.inputs()}, {"day", day}, {"start", start ? start->text : ""}};
  const supply::Layer layer = supply::provide_layer(inputs, context, [&](supply::LayerDraft& draft) {
    context.note("Resolving the dependencies");
    fetcher.prepare(draft);
    if (start) draft.write(path, start->text);
    // Or the newest version may need a newer compiler.
    base::Environment variables{{"CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback"}};
    bool is_dated = !start && toolchain.is_at_least(k_resolves_by_date_minor);
    if (is_dated) {
      base::Environment unstable = variables;
      unstable["RUSTC_BOOTSTRAP"] = "1";
      is_dated =
          fetcher
              .fetch(draft, {"generate-lockfile", "-Zunstable-options", "--publish-time", day + "T23:59:59Z"}, unstable)
              .exit_code == 0;
    }
    if (!is_dated) {
      draft.require_success(fetcher.fetch(draft, {"update", "--workspace"}, variables),
                            "Cargo could not resolve the dependencies");
    }
    draft.notes = {{"lockfile", draft.read(path).value_or("")}, {"isDated", is_dated}};
  });
  return {read_lockfile(layer.notes.at("lockfile").get<std::string>(), workspace.lockfile_path()),
          layer.notes.at("isDated").get<bool>()};
}

supply::Layer provide_compiled_layer(const Workspace& workspace, const Lockfile& lockfile, const Fetcher& fetcher,
                                     const Compilation& compilation, const Toolchain& toolchain,
                                     const supply::Context& context) {
  const auto settings = settings_with_only(workspace, base::strings_in(skill().json.at("compileSettings")));
  const Json inputs{{"compilation", fetcher.inputs()},
                    {"lockfile", lockfile.text},
                    {"settings", settings},
                    {"builds", compilation.builds},
                    {"variables", compilation.variables},
                    {"system", supply::runtime_digest("", context.cache)}};
  return supply::provide_layer(inputs, context, [&](supply::LayerDraft& draft) {
    fetcher.prepare(draft);
    draft.write(in_work_folder(workspace.lockfile_path()), lockfile.text);
    fetch_locked(workspace, fetcher, draft);
    std::set<std::string> written;
    for (const auto& [path, content] : fetcher.files()) written.insert(path);
    for (const auto& [path, content] : settings) {
      draft.write(in_work_folder(path), content);
      written.insert(path);
    }
    if (!lockfile.packages.empty() && toolchain.is_at_least(k_keeps_going_minor)) {
      context.note("Compiling the dependencies");
      draft.notes["problem"] = compile(workspace, compilation, draft, context);
    }
    remove_from_work_folder(written, draft);
  });
}

std::string compilation_problem(const supply::Layer& layer) {
  return base::string_member(layer.notes, "problem").value_or("");
}

}  // namespace proofgate::ecosystems::rust
