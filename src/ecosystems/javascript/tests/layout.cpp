#include "ecosystems/javascript/tests/layout.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/settings.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Every string of a value, at any depth.
std::vector<std::string> strings_below(const Json& value) {
  std::vector<std::string> strings;
  for (const Json& leaf : value.flatten()) {
    if (leaf.is_string()) strings.push_back(leaf.get<std::string>());
  }
  return strings;
}

class LayoutFinder {
 public:
  LayoutFinder(const source::Tree& tree, const Commands& commands)
      : tree_(tree), code_(tree), layout_{read_own_packages(tree, code_, commands)} {}

  TestLayout find() {
    for (const auto& [folder, package] : layout_.packages) note_entry_points(package.manifest);
    for (const auto& [path, entry] : tree_.entries()) {
      if (is_test(path)) layout_.tests.insert(path);
    }
    for (const std::string& path : Paths(layout_.tests)) add_test(path);
    for (const auto& [path, entry] : tree_.entries()) {
      if (is_configuration(path)) add_configuration(path);
    }
    for (const auto& [folder, package] : layout_.packages) {
      for (const std::string& name : package.test_scripts) read_script(package.manifest.script(name).value(), folder);
      for (const std::string& name : known_.manifest_members) {
        read_configuration(base::dump_json(base::member(package.manifest.content, name)), folder);
      }
    }
    while (!unread_.empty()) {
      read_each(tree_, std::exchange(unread_, {}), [&](const std::string& path, const std::string& text) {
        read_configuration(text, folder_of(path));
        add_imports_of_configuration(path);
      });
    }
    add_material_by_use();
    std::erase_if(layout_.tests, [&](const std::string& path) { return layout_.configuration.contains(path); });
    std::erase_if(layout_.script_files, [&](const std::string& path) {
      return layout_.configuration.contains(path) || layout_.tests.contains(path);
    });
    for (const auto& [path, facts] : code_.all()) {
      const bool is_script = layout_.script_files.contains(path);
      if (is_script && facts.writes_to_tests) layout_.test_writers.insert(path);
      if (facts.writes_to_runner > 0 && !is_script && !layout_.tests.contains(path) &&
          !layout_.configuration.contains(path))
        layout_.tampering_code[path] = facts.writes_to_runner;
    }
    layout_.code_under_test = std::move(under_test_);
    layout_.code_under_test.merge(shipped_);
    return std::move(layout_);
  }

 private:
  // What the package offers, and all that this imports, is no test, even with a name like one.
  void note_entry_points(const Manifest& package) {
    static const RE2 output_folder("^(?:\\./)?(?:dist|build|lib|out)/(?:(?:cjs|esm)/)?");
    std::vector<std::string> names = command_words(package.script("start").value_or(""));
    for (const char* member : {"main", "module", "browser", "bin", "exports"}) {
      for (std::string name : strings_below(base::member(package.content, member))) {
        names.push_back(name);
        if (RE2::Replace(&name, output_folder, "src/")) names.push_back(name);
      }
    }
    for (const char* usual : {"index", "main", "app", "cli", "server"}) {
      if (!known_.test_folder.occurs_in(package.folder + "/")) names.emplace_back(usual);
      names.push_back(fmt::format("src/{}", usual));
    }
    Paths entries;
    for (const std::string& name : names) entries.merge(code_.resolve(package.folder, name));
    follow(std::move(entries),
           [&](const std::string& path) { return !is_never_shipped(path) && shipped_.insert(path).second; });
  }

  // Else one line in a manifest would hide a file that the runner finds by itself.
  bool is_never_shipped(const std::string& path) const {
    const std::string_view inside = within_package(path);
    return known_.certain_test.occurs_in(path) || inside.starts_with("test/") || inside.starts_with("tests/") ||
           (is_configuration(path) && !is_in_source_folder(path)) ||
           (code_.of(path).declares_tests && known_.test_folder.occurs_in(path));
  }

  // Goes on to the imports of each file for which `enters` holds.
  void follow(Paths waiting, const std::function<bool(const std::string&)>& enters) const {
    while (!waiting.empty()) {
      const std::string path = waiting.extract(waiting.begin()).value();
      if (enters(path)) waiting.insert(code_.of(path).imports.begin(), code_.of(path).imports.end());
    }
  }

  std::string package_folder_of(const std::string& path) const {
    std::string folder = folder_of(path);
    while (!folder.empty() && !layout_.packages.contains(folder)) folder = folder_of(folder);
    return folder;
  }

  std::string_view within_package(const std::string& path) const {
    const std::string folder = package_folder_of(path);
    return std::string_view(path).substr(folder.empty() ? 0 : folder.size() + 1);
  }

  bool is_in_source_folder(const std::string& path) const {
    return known_.source_folder.occurs_in(within_package(path));
  }

  // Manifests and settings count in parts, and a package's node_modules is never checked out.
  bool may_be_taken(const std::string& path) const {
    static constexpr std::array k_managed{
        "package.json",   "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml",
        "yarn.lock",      "bun.lock",          "bun.lockb",           k_npmrc,
        k_pnpm_workspace, k_yarn_settings,     k_berry_settings};
    const std::string_view inside = within_package(path);
    return !shipped_.contains(path) && !base::contains(k_managed, inside) && !inside.starts_with("node_modules/") &&
           tree_.entries().at(path).kind != source::EntryKind::submodule;
  }

  bool is_test(const std::string& path) const {
    if (!may_be_taken(path)) return false;
    const CodeFacts& facts = code_.of(path);
    if (known_.certain_test.occurs_in(path) || facts.declares_tests || facts.uses_framework) return true;
    if (known_.test_folder.occurs_in(within_package(path))) return true;
    const bool has_test_name = known_.test_name.occurs_in(path) || known_.test_folder.occurs_in(path);
    return has_test_name && (facts.asserts || !is_in_source_folder(path));
  }

  // Nothing but the name and the use of `assert` tells such a helper from the code under test.
  bool is_asserting_helper(const std::string& path) const {
    return code_.of(path).asserts && known_.helper.occurs_in(within_package(path)) && !is_in_source_folder(path) &&
           may_be_taken(path);
  }

  void add_test(const std::string& path) {
    layout_.tests.insert(path);
    note_code_under_test(path);
  }

  void note_code_under_test(const std::string& user) {
    Paths used = code_.of(user).imports;
    used.insert(code_.of(user).mentions.begin(), code_.of(user).mentions.end());
    follow(std::move(used), [&](const std::string& path) {
      return !layout_.tests.contains(path) &&
             (is_asserting_helper(path) ? layout_.tests : under_test_).insert(path).second;
    });
  }

  bool is_configuration(const std::string& path) const {
    if (known_.vite_configuration.occurs_in(path)) return vitest_would_read(path);
    // A package of the runner's name in a nearer node_modules takes the runner's place.
    return (known_.configuration.occurs_in(within_package(path)) || known_.runner.is(installed_package_of(path))) &&
           !known_.fixture.occurs_in(path);
  }

  bool vitest_would_read(const std::string& vite_configuration) const {
    const auto runs_vitest = [](const auto& item) {
      return base::dump_json(item.second.manifest.content).contains("vitest");
    };
    return code_.resolve(folder_of(vite_configuration), "vitest.config").empty() &&
           std::ranges::any_of(layout_.packages, runs_vitest);
  }

  void add_configuration(const std::string& path) {
    if (may_be_taken(path) && layout_.configuration.insert(path).second) unread_.insert(path);
  }

  void add_imports_of_configuration(const std::string& path) {
    for (const std::string& imported : code_.of(path).imports) {
      if (!under_test_.contains(imported) && !is_in_source_folder(imported) && !layout_.tests.contains(imported))
        add_configuration(imported);
    }
  }

  // The files that a pattern or a folder stands for.
  Paths files_matching(const std::string& folder, const std::string& word) const {
    if (!word.contains('*') && !word.contains('/') && !word.contains('{')) {
      const auto below =
          word == "." || word == ".." ? std::vector<std::string>() : tree_.paths_in(path_from(folder, word));
      return {below.begin(), below.end()};
    }
    const std::string pattern = path_from(folder, word);
    const base::Glob glob(pattern + "{,/**}");
    Paths found;
    for (const std::string& path : tree_.paths_in(folder_of(pattern.substr(0, pattern.find_first_of("*{"))))) {
      if (glob.matches(path)) found.insert(path);
    }
    return found;
  }

  // Linters and coverage name whole folders of code too, so only what asserts is taken.
  void add_tests_matching(const std::string& folder, const std::string& word) {
    for (const std::string& path : files_matching(folder, word)) {
      if (code_.of(path).asserts && !under_test_.contains(path) && !is_in_source_folder(path) && may_be_taken(path))
        add_test(path);
    }
  }

  void read_script(const std::string& script, const std::string& folder) {
    for (const std::string& text : {script, with_shell_files(script, folder, tree_, code_)}) {
      bool follows_loading_flag = false;
      for (const std::string& word : command_words(text)) {
        const bool is_loaded =
            std::exchange(follows_loading_flag, word.starts_with('-') && known_.loads_file.occurs_in(word));
        const Paths named = code_.resolve(folder, word == "make" ? "Makefile" : word);
        if (named.empty()) add_tests_matching(folder, word);
        for (const std::string& path : named) is_loaded ? add_configuration(path) : add_script_file(path);
      }
    }
  }

  void add_script_file(const std::string& path) {
    if (!may_be_taken(path) || under_test_.contains(path) || path.ends_with(".md")) return;
    if (code_.of(path).asserts) {
      add_test(path);
    } else if (!is_in_source_folder(path) || known_.helper.occurs_in(file_name_of(path))) {
      layout_.script_files.insert(path);
      add_modules_of_script(path);
      note_code_under_test(path);
    }
  }

  // A script may test code by itself, so not all that it loads is a part of it.
  void add_modules_of_script(const std::string& script) {
    const std::string folder = folder_of(script);
    const bool has_own_folder = folder != package_folder_of(script) && !is_in_source_folder(script);
    follow(code_.of(script).imports, [&](const std::string& path) {
      const bool is_part = code_.of(path).sets_exit_code || code_.of(path).writes_to_tests ||
                           (has_own_folder && source::is_within(path, folder));
      return is_part && may_be_taken(path) && !under_test_.contains(path) && layout_.script_files.insert(path).second;
    });
  }

  void add_material_by_use() {
    Uses uses{.tests = layout_.tests, .tooling = layout_.configuration, .offered = shipped_};
    uses.tooling.insert(layout_.script_files.begin(), layout_.script_files.end());
    for (const auto& [path, facts] : code_.all()) uses.code[path] = {facts.imports, facts.checking};
    for (const std::string& path : material_by_use(tree_, std::move(uses))) {
      if (may_be_taken(path)) layout_.tests.insert(path);
    }
  }

  // JavaScript, JSON and YAML alike: a path belongs to the last key before it.
  void read_configuration(const std::string& text, const std::string& folder) {
    static const RE2 next_word(R"(((?:<rootDir>)?[\w@./*+-]+)(["']?\s*[:=])?)", RE2::Latin1);
    bool is_loaded = false;
    std::string word;
    std::string key_mark;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, next_word, &word, &key_mark);) {
      if (!key_mark.empty() || word.starts_with("--")) {
        is_loaded = known_.loads_file.occurs_in(word) && (!key_mark.ends_with('=') || word == "preload");
        continue;
      }
      if (word.find_first_of("./") == std::string::npos) continue;
      if (word.starts_with('<')) word.erase(0, word.find('>') + 1);
      // Braces end a word, so `*.{js,ts}` comes as `*.`.
      if (word.contains('*') && word.ends_with('.')) word += '*';
      for (const std::string& start : Paths{folder, package_folder_of(path_below(folder, "."))}) {
        if (word.contains('*')) add_tests_matching(start, word);
        if (!is_loaded) continue;
        for (const std::string& path : code_.resolve(start, word)) add_configuration(path);
      }
    }
  }

  const source::Tree& tree_;
  const TestConventions& known_ = conventions();
  CodeIndex code_;
  TestLayout layout_;
  Paths shipped_;
  Paths under_test_;
  // Configuration that has yet to be searched for the files that it loads.
  Paths unread_;
};

}  // namespace

TestLayout find_test_layout(const source::Tree& tree, const Commands& commands) {
  return LayoutFinder(tree, commands).find();
}

}  // namespace proofgate::ecosystems::javascript
