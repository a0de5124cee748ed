#include "ecosystems/go/compiled_layer.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/go/skill.hpp"
#include "ecosystems/tree_files.hpp"

namespace proofgate::embedded {
extern const std::string_view go_compile_script;
}

namespace proofgate::ecosystems::go {
namespace {

using supply::Layer;
using supply::LayerDraft;
using Flags = std::vector<std::string>;

constexpr const char* k_unconditional = "\n";
constexpr const char* k_list_script = R"(go list -e -deps "$@" . >/work/.listing)";
constexpr const char* k_list_format =
    R"(-f={{.ImportPath}} {{if .Error}}broken {{printf "%q" .Error.Err}}{{else if .DepsErrors}}broken )"
    R"({{range .DepsErrors}}{{printf "%q" .Err}}{{end}}{{else if eq .Name "main"}}program)"
    R"({{else if and .CgoFiles (not .Standard)}}cgo{{else}}ok{{end}})";

void write_importing_package(const std::string& folder, const Imports& imports, LayerDraft& draft) {
  int number = 0;
  for (const auto& [condition, names] : imports) {
    const auto [suffix, constraints] = base::cut(condition, "\n");
    std::string code = fmt::format("{}\npackage imports\n\n", constraints);
    for (const std::string& name : names) code += name == "C" ? "" : fmt::format("import _ \"{}\"\n", name);
    draft.write(fmt::format("{}/{}/imports{}{}.go", sandbox::k_work_folder, folder, ++number, suffix), code);
  }
}

class LayerMaker {
 public:
  LayerMaker(const Workspace& workspace, const source::Tree& tree, const Layer* modules, const Compiler& compiler,
             const supply::Context& context)
      : workspace_(workspace), modules_(modules), compiler_(compiler), context_(context), tree_(tree) {
    if (workspace.is_vendored)
      std::ranges::move(tree.paths_in(path_below(workspace.folder, "vendor")),
                        std::inserter(vendored_, vendored_.end()));
    base::Hasher hasher(base::HashAlgorithm::sha256);
    for (const auto& [path, text] : workspace.manifests) hasher.update(path + '\0' + base::sha256_hex(text));
    for (const std::string& path : vendored_) hasher.update(path + '\0' + tree.entries().at(path).object);
    dependencies_key_ = base::sha256_hex(base::dump_json({compiler_key(), workspace.folder}) + hasher.finish());
  }

  const std::string& dependencies_key() const { return dependencies_key_; }

  // Its notes say of each package that the imports lead to whether it is "ok". With nothing `earlier`, it starts from
  // the standard library.
  Layer provide(const Imports& imports, const Layer* earlier) const {
    const Json inputs{{"go imports", imports},
                      {"dependencies", dependencies_key_},
                      {"after", earlier == nullptr ? "" : earlier->entry.path.filename().string()}};
    return supply::provide_layer(inputs, context_, [&](LayerDraft& draft) {
      context_.note("Compiling the dependencies");
      add_go(compiler_.tool, modules_, draft.layout);
      write_manifests(workspace_, draft);
      const auto write = [&](const std::string& path, const std::string& content) {
        draft.write(path_below(sandbox::k_work_folder, path), content);
      };
      read_each(tree_, vendored_, write, k_max_source_bytes);
      int number = 0;
      for (const Flags& flags : compiler_.flags) {
        const std::string folder =
            path_below(workspace_.main_modules.begin()->first, fmt::format("proofgate_imports_{}", ++number));
        const auto sound = list(imports, folder, flags, draft);
        const auto library =
            earlier == nullptr ? std::optional(standard_library(draft.notes.contains("net/http"))) : std::nullopt;
        draft.layout.mounts["/proofgate/go-compiled"] = (library ? *library : *earlier).files() / "layer";
        compile(sound, folder + "/sound", flags, draft);
        draft.layout.mounts.erase("/proofgate/go-compiled");
      }
      empty_work_folder(draft);
    });
  }

 private:
  Json compiler_key() const {
    return {compiler_.runtime_digest,
            compiler_.settings,
            compiler_.flags,
            compiler_.lacks_c_compiler,
            skill().file.skill.hash,
            k_list_format,
            base::sha256_hex(embedded::go_compile_script)};
  }

  sandbox::Job job(std::string_view script, const Flags& flags, const std::string& folder) const {
    sandbox::Job made{{"/bin/sh", "-c", std::string(script), "sh"}, compiler_.settings, folder};
    made.arguments.insert(made.arguments.end(), flags.begin(), flags.end());
    made.environment.merge(go_variables());
    made.environment.insert(skill().environment.begin(), skill().environment.end());
    return made;
  }

  // The imports that Go can load: one that it cannot would keep it from compiling any.
  std::set<std::string> list(Imports imports, const std::string& folder, Flags flags, LayerDraft& draft) const {
    imports[k_unconditional].insert("testing");
    write_importing_package(folder, imports, draft);
    flags.emplace_back(k_list_format);
    sandbox::Job listing = job(k_list_script, flags, folder);
    listing.environment["GOCACHE"] = "/tmp/go-build";
    if (compiler_.lacks_c_compiler) listing.environment["CGO_ENABLED"] = "1";
    const sandbox::Captured result = draft.run(listing);
    if (result.exit_code != 0) refuse_if_untidy(result.output);
    draft.require_success(result, "Go could not load the module");

    const std::string lines = draft.read("/work/.listing").value_or("");
    for (const std::string_view line : base::lines(lines)) {
      const auto [name, state] = base::cut(line, " ");
      draft.notes[std::string(name)] = base::head(state, 1000);
    }
    std::set<std::string> sound;
    for (const auto& [condition, names] : imports) {
      std::ranges::copy_if(names, std::inserter(sound, sound.end()), [&](const std::string& name) {
        const Json& state = base::member(draft.notes, name);
        return state == "ok" || (state == "cgo" && !compiler_.lacks_c_compiler);
      });
    }
    return sound;
  }

  void compile(const std::set<std::string>& names, const std::string& folder, const Flags& flags,
               LayerDraft& draft) const {
    write_importing_package(folder, {{k_unconditional, names}}, draft);
    draft.require_success(draft.run(job(embedded::go_compile_script, flags, folder)),
                          "Go could not compile its standard library");
  }

  // The work folder of the last layer lies under the checkout.
  static void empty_work_folder(LayerDraft& draft) {
    draft.require_success(draft.run({{"find", ".", "-mindepth", "1", "-delete"}}), "A folder could not be emptied");
  }

  // What all tests need, and what most servers do. Projects share these two; all of it would take twice as long.
  Layer standard_library(bool has_http) const {
    std::set<std::string> names{"testing"};
    if (has_http) names.insert("net/http");
    return supply::provide_layer(
        {{"go library", names}, {"compiler", compiler_key()}}, context_, [&](LayerDraft& draft) {
          context_.note(fmt::format("Compiling the standard library of {}", compiler_.tool.describe()));
          add_go(compiler_.tool, nullptr, draft.layout);
          draft.write("/work/go.mod", "module library\n\ngo 1.16\n");
          for (const Flags& flags : compiler_.flags) compile(names, "imports", flags, draft);
        });
  }

  const Workspace& workspace_;
  const Layer* modules_;
  const Compiler& compiler_;
  const supply::Context& context_;
  const source::Tree& tree_;
  Paths vendored_;
  std::string dependencies_key_;
};

Imports not_covered(Imports imports, const Imports& asked, const Layer& layer) {
  for (auto& [condition, names] : imports) {
    const auto before = asked.find(condition);
    std::erase_if(names, [&](const std::string& name) {
      return layer.notes.contains(name) || (before != asked.end() && before->second.contains(name));
    });
  }
  std::erase_if(imports, [](const auto& group) { return group.second.empty(); });
  return imports;
}

void note_obstacles(const Imports& imports, const Json& notes, CompiledImports& compiled) {
  for (const auto& [name, state] : notes.items()) {
    const auto has_it = [&](const auto& group) { return group.second.contains(name); };
    if (state == "cgo") compiled.cgo_package = name;
    if (state.get_ref<const std::string&>().contains("go.sum") && std::ranges::any_of(imports, has_it))
      compiled.checksum_complaint = state.get<std::string>();
  }
}

}  // namespace

CompiledImports compile_imports(const Imports& imports, const Workspace& workspace, const source::Tree& tree,
                                const Layer* modules, const Compiler& compiler, const supply::Context& context) {
  constexpr std::chrono::hours k_a_year{24 * 365};
  const LayerMaker maker(workspace, tree, modules, compiler, context);
  // The first commit with these dependencies sets the base, so that one new import line compiles one package.
  const Json remembered = base::json_or_null(context.cache.remember("go imports " + maker.dependencies_key(), k_a_year,
                                                                    [&] { return base::dump_json(imports); }));
  const Imports first = remembered.is_object() ? remembered.get<Imports>() : imports;
  CompiledImports compiled;
  compiled.layers.push_back(maker.provide(first, nullptr));
  if (const Imports more = not_covered(imports, first, compiled.layers.front()); !more.empty())
    compiled.layers.push_back(maker.provide(more, &compiled.layers.front()));
  for (const Layer& layer : compiled.layers) note_obstacles(imports, layer.notes, compiled);
  return compiled;
}

}  // namespace proofgate::ecosystems::go
