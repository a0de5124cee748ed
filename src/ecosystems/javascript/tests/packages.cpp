#include "ecosystems/javascript/tests/packages.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/workspaces.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using ScriptNames = std::set<std::string> OwnPackage::*;

// A caller may name scripts as `test:*`, as `npm:test:*` or, for pnpm, as `/^test:/`.
std::set<std::string> scripts_named(const std::string& command, const Manifest& package) {
  static const RE2 expression_between_slashes(R"([\s"']/([^/\s]+)/(?:[\s"']|$))");
  static const RE2 manager_prefix("^(?:npm|pnpm|yarn):");
  std::set<std::string> named;
  const auto take = [&](const auto& fits) {
    for (const auto& [name, text] : base::members(base::member(package.content, "scripts"))) {
      if (fits(name)) named.insert(name);
    }
  };
  for (std::string word : command_words(command)) {
    RE2::Replace(&word, manager_prefix, "");
    if (package.script(word)) named.insert(word);
    if (!word.contains('*') && !word.contains('{')) continue;
    take([glob = std::make_shared<base::Glob>(word)](const std::string& name) { return glob->matches(name); });
  }
  std::string source;
  for (re2::StringPiece rest(command); RE2::FindAndConsume(&rest, expression_between_slashes, &source);) {
    const RE2 expression(source, RE2::Quiet);
    take([&](const std::string& name) { return RE2::PartialMatch(name, expression); });
  }
  return named;
}

// Adds scripts with their hooks, and all that they call, to one list of each package.
class ScriptWalk {
 public:
  ScriptWalk(OwnPackages& packages, ScriptNames list, const source::Tree& tree, const CodeIndex& code)
      : packages_(packages), list_(list), tree_(tree), code_(code) {}

  void add(OwnPackage& package, const std::string& name) {
    enqueue(package, name);
    while (!waiting_.empty()) {
      const auto [caller, script] = waiting_.back();
      waiting_.pop_back();
      follow_calls(*caller, with_shell_files(script, caller->manifest.folder, tree_, code_));
    }
  }

 private:
  void enqueue(OwnPackage& package, const std::string& name) {
    if (!package.manifest.script(name)) return;
    for (const std::string& event : {"pre" + name, name, "post" + name}) {
      const auto script = package.manifest.script(event);
      if (script && (package.*list_).insert(event).second) waiting_.emplace_back(&package, *script);
    }
  }

  void follow_calls(OwnPackage& caller, const std::string& script) {
    static const RE2 next_command(R"(((?:"[^"\n]*"|'[^'\n]*'|[^&|;\n])+))", RE2::Latin1);
    const bool leaves = conventions().leaves_package.occurs_in(script);
    std::string command;
    for (re2::StringPiece rest(script); RE2::FindAndConsume(&rest, next_command, &command);) {
      if (!conventions().calls_scripts.occurs_in(command)) continue;
      for (auto& [folder, package] : packages_) {
        if (!leaves && &package != &caller) continue;
        for (const std::string& name : scripts_named(command, package.manifest)) enqueue(package, name);
      }
    }
  }

  OwnPackages& packages_;
  ScriptNames list_;
  const source::Tree& tree_;
  const CodeIndex& code_;
  std::vector<std::pair<OwnPackage*, std::string>> waiting_;
};

void add_recipe_command(const std::optional<std::string>& command, const char* name, OwnPackage& root,
                        ScriptWalk& walk) {
  if (!command) return;
  Json& scripts = root.manifest.content["scripts"];
  if (!scripts.is_object()) scripts = Json::object();
  scripts[name] = *command;
  walk.add(root, name);
}

// Whether a test script gives its runner files that only a build can have made.
bool runs_compiled_tests(const OwnPackage& package, const source::Tree& tree) {
  static const RE2 next_command("([^&|;]+)", RE2::Latin1);
  const auto is_built = [&](const std::string& word) {
    const std::string folder(base::cut(path_from("", word), "/").first);
    return conventions().output_folder.is(folder + "/") && !word.starts_with("..") &&
           tree.paths_in(path_from(package.manifest.folder, folder)).empty() &&
           !tree.contains(path_from(package.manifest.folder, folder));
  };
  for (const std::string& name : package.test_scripts) {
    const std::string script = package.manifest.script(name).value();
    std::string command;
    for (re2::StringPiece rest(script); RE2::FindAndConsume(&rest, next_command, &command);) {
      const auto words = command_words(command);
      const auto runner =
          std::ranges::find_if(words, [](const auto& word) { return conventions().runs_tests.is(word); });
      const auto names_built = [&](const std::string& before, const std::string& word) {
        return !conventions().names_no_tests.occurs_in(before) && is_built(word);
      };
      if (std::adjacent_find(runner, words.end(), names_built) != words.end()) return true;
    }
  }
  return false;
}

bool writes_to_tests(const std::string& script, const std::string& folder, const source::Tree& tree,
                     const CodeIndex& code) {
  const TestConventions& known = conventions();
  if (known.writes_files.occurs_in(script) && known.names_tests.occurs_in(script)) return true;
  const std::string text = with_shell_files(script, folder, tree, code);
  if (known.writes_file.occurs_in(text) && std::ranges::any_of(command_words(text), [&](const std::string& word) {
        return known.names_test_file.is("'" + word + "'");
      }))
    return true;
  return std::ranges::any_of(command_words(script), [&](const std::string& word) {
    return std::ranges::any_of(code.resolve(folder, word),
                               [&](const std::string& path) { return code.of(path).writes_to_tests; });
  });
}

void find_scripts(OwnPackages& packages, const source::Tree& tree, const CodeIndex& code, const Commands& commands) {
  ScriptWalk tests(packages, &OwnPackage::test_scripts, tree, code);
  ScriptWalk builds(packages, &OwnPackage::build_scripts, tree, code);
  if (packages.contains("")) {
    add_recipe_command(commands.test, "(the recipe's test)", packages.at(""), tests);
    add_recipe_command(commands.build, "(the recipe's build)", packages.at(""), builds);
  }
  for (auto& [folder, package] : packages) {
    if (!package.is_workspace) continue;
    tests.add(package, "test");
    builds.add(package, "build");
    for (const Manager& manager : skill().managers) {
      for (const std::string& event : manager.lifecycle) builds.add(package, event);
    }
  }
  for (auto& [folder, package] : packages) {
    const bool compiles_tests = runs_compiled_tests(package, tree);
    for (const std::string& name : package.build_scripts) {
      if (compiles_tests || writes_to_tests(package.manifest.script(name).value(), folder, tree, code))
        package.test_scripts.insert(name);
    }
  }
}

}  // namespace

OwnPackages read_own_packages(const source::Tree& tree, const CodeIndex& code, const Commands& commands) {
  Paths paths;
  for (const auto& [path, entry] : tree.entries()) {
    if (file_name_of(path) == "package.json" && !path.contains("node_modules/")) paths.insert(path);
  }
  OwnPackages packages;
  read_each(tree, paths, [&](const std::string& path, const std::string& text) {
    try {
      if (Json content = base::parse_json(text, base::RepeatedNames::last_wins); content.is_object()) {
        packages[folder_of(path)] = {{folder_of(path), std::move(content)}, !path.contains('/')};
      }
    } catch (const base::JsonError&) {
      return;
    }
  });
  for (const std::string& folder :
       listed_workspaces(tree, packages.contains("") ? packages.at("").manifest.content : Json())) {
    if (packages.contains(folder)) packages.at(folder).is_workspace = true;
  }
  std::erase_if(packages, [](const auto& item) {
    const std::string path = item.second.path();
    return !item.second.is_workspace &&
           (conventions().test_folder.occurs_in(path) || conventions().certain_test.occurs_in(path));
  });
  find_scripts(packages, tree, code, commands);
  return packages;
}

std::vector<std::string> command_words(std::string_view command) {
  static const RE2 next_word(R"(([^\s'"=;&|()<>\\]+))", RE2::Latin1);
  std::vector<std::string> words;
  std::string word;
  for (re2::StringPiece rest(command); RE2::FindAndConsume(&rest, next_word, &word);) words.push_back(word);
  return words;
}

std::string with_shell_files(const std::string& script, const std::string& folder, const source::Tree& tree,
                             const CodeIndex& code) {
  static const RE2 shell_file(R"((?s).*\.(?:ba)?sh|(?:.*/)?[^./]+)", RE2::Latin1);
  Paths files;
  for (const std::string& word : command_words(script))
    files.merge(code.resolve(folder, word == "make" ? "Makefile" : word));
  std::erase_if(files, [](const std::string& path) { return !RE2::FullMatch(path, shell_file); });
  std::string text = script;
  read_each(tree, files, [&](const std::string& /*path*/, const std::string& content) { text += "\n" + content; });
  return text;
}

}  // namespace proofgate::ecosystems::javascript
