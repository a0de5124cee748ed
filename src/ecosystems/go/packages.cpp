#include "ecosystems/go/packages.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/go/source_file.hpp"
#include "ecosystems/tree_files.hpp"

namespace proofgate::ecosystems::go {
namespace {

std::string build_condition(const std::string& path, const FileHead& head) {
  static const RE2 platform(
      R"(((?:_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|)"
      R"(windows|zos))?(?:_(?:386|amd64|arm|arm64|loong64|mips\w*|ppc64(?:le)?|riscv64|s390x|wasm))?)(?:_test)?\.go$)",
      RE2::Latin1);
  std::string suffix;
  RE2::PartialMatch(path, platform, &suffix);
  return suffix + "\n" + head.constraints;
}

bool is_passed_over_by_go(std::string_view path_in_module) {
  static const RE2 ignored(R"(^vendor/|(?:^|/)(?:[._]|testdata/))", RE2::Latin1);
  return RE2::PartialMatch(path_in_module, ignored);
}

}  // namespace

Packages::Package* Packages::package_of(const source::Tree& tree, const std::string& path) {
  const std::string folder = folder_of(path);
  std::string root = folder;
  while (!root.empty() && !tree.contains(path_below(root, "go.mod")) && !workspace_.main_modules.contains(root))
    root = folder_of(root);
  const bool is_main = workspace_.main_modules.contains(root);
  const auto& modules = is_main ? workspace_.main_modules : workspace_.replacing_modules;
  if (!modules.contains(root) || is_passed_over_by_go(source::relative_to(path, root))) return nullptr;
  if (!is_main && path.ends_with("_test.go")) return nullptr;
  std::string name = modules.at(root).module;
  if (folder != root) name += "/" + source::relative_to(folder, root);
  return &packages_.try_emplace(name, Package{folder, is_main}).first->second;
}

void Packages::read(const source::Tree& code, const source::Tree& tests) {
  read_files(code, false);
  read_files(tests, true);
}

void Packages::read_files(const source::Tree& tree, bool of_tests) {
  static const RE2 import_path(R"(\w[\w.~+/-]{0,500})");
  Paths paths;
  for (const auto& [path, entry] : tree.entries()) {
    if (path.ends_with(".go") && path.ends_with("_test.go") == of_tests && package_of(tree, path) != nullptr)
      paths.insert(path);
  }
  const auto read_file = [&](const std::string& path, const std::string& code) {
    Package& package = *package_of(tree, path);
    const FileHead head = read_file_head(code);
    std::set<std::string>& imported = package.imports[build_condition(path, head)];
    for (const FileHead::Import& import : head.imports) {
      if (RE2::FullMatch(import.path, import_path)) imported.emplace(import.path);
    }
    if (!of_tests) return;
    for (std::string& name : test_functions_in(head.rest)) package.tests.emplace(std::move(name), path);
  };
  read_each(tree, paths, read_file, k_max_source_bytes);
}

Imports Packages::outside_imports() const {
  std::vector<const Package*> waiting;
  for (const auto& [name, package] : packages_) {
    if (package.is_of_main_module) waiting.push_back(&package);
  }
  std::set<const Package*> seen(waiting.begin(), waiting.end());
  Imports outside;
  while (!waiting.empty()) {
    const Package* package = waiting.back();
    waiting.pop_back();
    for (const auto& [condition, names] : package->imports) {
      for (const std::string& name : names) {
        const auto own = packages_.find(name);
        if (own == packages_.end()) {
          outside[condition].insert(name);
        } else if (seen.insert(&own->second).second) {
          waiting.push_back(&own->second);
        }
      }
    }
  }
  return outside;
}

std::set<std::string> Packages::tests_in(const std::set<std::string>& files) const {
  std::set<std::string> names;
  for (const auto& [path, package] : packages_) {
    for (const auto& [name, file] : package.tests) {
      if (files.contains(file)) names.insert(name);
    }
  }
  return names;
}

std::optional<std::string> Packages::find_test(const std::string& package, std::string_view test) const {
  const auto own = packages_.find(package);
  if (own == packages_.end() || !own->second.is_of_main_module) return "";
  if (test.empty()) return source::folder_text(own->second.folder);
  const auto declared = own->second.tests.find(test);
  return declared == own->second.tests.end() ? std::nullopt : std::optional(declared->second);
}

}  // namespace proofgate::ecosystems::go
