#include "ecosystems/commands/discovery.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::commands {
namespace {

constexpr std::uint64_t k_max_manifest_bytes = base::k_mib;

struct Kind {
  const char* name;
  // Each with a pattern that its content must have, where many such files only configure a tool.
  std::map<std::string, const char*> manifests;
  Commands suggested;
  bool yields = false;
};

const std::vector<Kind>& kinds() {
  constexpr const char* k_test_target = R"((?m)^(?:[\w .-]+ )?(?:tests?|check)(?: [\w .-]*)?:(?:[^=]|$))";
  static const std::vector<Kind> all{
      {"maven", {{"pom.xml", ""}}, {.test = "mvn --offline test"}},
      {"gradle",
       {{"build.gradle", ""}, {"build.gradle.kts", ""}, {"settings.gradle", ""}, {"settings.gradle.kts", ""}},
       {.test = "gradle --offline test"}},
      {"cmake",
       {{"CMakeLists.txt", R"((?im)^\s*project\s*\()"}},
       {"cmake -S . -B build && cmake --build build",
        R"(ctest --test-dir build --output-on-failure --no-tests=error --output-junit "$PROOFGATE_REPORTS/ctest.xml")"},
       true},
      {"make",
       {{"GNUmakefile", k_test_target}, {"Makefile", k_test_target}, {"makefile", k_test_target}},
       {"make", "make test"},
       true},
  };
  return all;
}

// The manifest's text, if it needed reading. Nothing when the file shows no project.
std::optional<std::string> read_if_manifest(const source::Tree& tree, const std::string& folder,
                                            const std::string& name, std::string_view pattern) {
  const std::string path = path_below(folder, name);
  if (!tree.contains(path)) return std::nullopt;
  if (pattern.empty() || tree.entries().at(path).size > k_max_manifest_bytes) return "";
  std::string text(base::without_bom(tree.read(path).value_or("")));
  return RE2::PartialMatch(text, RE2(pattern, RE2::Latin1)) ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<Found> project_of(const Kind& kind, const source::Tree& tree, const std::string& folder) {
  for (const auto& [name, pattern] : kind.manifests) {
    const auto text = read_if_manifest(tree, folder, name, pattern);
    if (!text) continue;
    Found project{.kind = kind.name, .folder = folder, .yields = kind.yields, .suggested = kind.suggested};
    if (std::string target;
        project.kind == "make" && RE2::PartialMatch(*text, R"((?m)^(?:[\w .-]+ )?(tests?|check)[\w .-]*:)", &target))
      project.suggested.test = "make " + target;
    return project;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Found> discover_projects(const source::Tree& tree) {
  std::vector<Found> found;
  for (const Kind& kind : kinds()) {
    std::vector<std::string> names;
    names.reserve(kind.manifests.size());
    for (const auto& [name, pattern] : kind.manifests) names.push_back(name);
    for (const std::string& folder : folders_with(tree, names)) {
      const auto outer = std::ranges::find_if(found, [&](const Found& project) {
        return project.kind == kind.name && source::is_within(folder, project.folder);
      });
      if (outer != found.end()) {
        outer->parts.push_back(folder);
      } else if (auto project = project_of(kind, tree, folder)) {
        found.push_back(std::move(*project));
      }
    }
  }
  return found;
}

}  // namespace proofgate::ecosystems::commands
