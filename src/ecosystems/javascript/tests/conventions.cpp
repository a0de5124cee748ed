#include "ecosystems/javascript/tests/conventions.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecosystems/javascript/settings.hpp"

namespace proofgate::embedded {
extern const std::string_view node_tests_skill;
}

namespace proofgate::ecosystems::javascript {
namespace {

TestConventions read_conventions(const Json& json) {
  const auto pattern = [&](const char* group, const char* name) { return Pattern(json.at(group).at(name)); };
  return {.code = pattern("paths", "code"),
          .certain_test = pattern("paths", "certainTest"),
          .test_folder = pattern("paths", "testFolder"),
          .test_name = pattern("paths", "testName"),
          .fixture = pattern("paths", "fixture"),
          .helper = pattern("paths", "helper"),
          .source_folder = pattern("paths", "sourceFolder"),
          .output_folder = pattern("paths", "outputFolder"),
          .configuration = pattern("paths", "configuration"),
          .vite_configuration = pattern("paths", "viteConfiguration"),
          .framework = pattern("packages", "framework"),
          .assertions = pattern("packages", "assertions"),
          .runner = pattern("packages", "runner"),
          .calls_scripts = pattern("scripts", "callsScripts"),
          .leaves_package = pattern("scripts", "leavesPackage"),
          .loads_file = pattern("scripts", "loadsFile"),
          .writes_files = pattern("scripts", "writesFiles"),
          .names_tests = pattern("scripts", "namesTests"),
          .manager_setting = pattern("scripts", "managerSetting"),
          .runs_tests = pattern("scripts", "runsTests"),
          .names_no_tests = pattern("scripts", "namesNoTests"),
          .skip = pattern("content", "skip"),
          .focus = pattern("content", "focus"),
          .tampering = pattern("content", "tampering"),
          .assertion = pattern("content", "assertion"),
          .raises = pattern("content", "raises"),
          .compares = pattern("content", "compares"),
          .sets_exit_code = pattern("content", "setsExitCode"),
          .writes_file = pattern("content", "writesFile"),
          .names_test_file = pattern("content", "namesTestFile"),
          .manifest_members = base::strings_in(json.at("manifestMembers"))};
}

}  // namespace

// Latin-1, since neither paths nor files need be UTF-8.
Pattern::Pattern(const Json& alternatives)
    : expression_(fmt::format("{}", fmt::join(base::strings_in(alternatives), "|")), RE2::Latin1) {}

std::int64_t Pattern::count_in(std::string_view text) const {
  std::int64_t count = 0;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, expression_);) ++count;
  return count;
}

const TestConventions& conventions() {
  static const TestConventions embedded_conventions = read_conventions(base::parse_json(embedded::node_tests_skill));
  return embedded_conventions;
}

bool is_test_configuration(std::string_view path) {
  const TestConventions& known = conventions();
  const bool has_the_name = known.configuration.occurs_in(path) || known.vite_configuration.occurs_in(path) ||
                            base::contains(std::array{k_npmrc, k_pnpm_workspace, k_yarn_settings, k_berry_settings},
                                           path.substr(path.rfind('/') + 1));
  return has_the_name && !known.fixture.occurs_in(path) && !known.output_folder.occurs_in(path);
}

bool leads_to_test_runner(std::string_view path) {
  if (path == "node_modules" || path.ends_with("/node_modules")) return true;
  const std::string package = installed_package_of(path);
  const bool is_scope = package.starts_with('@') && !package.contains('/');
  return package == ".bin" || package == ".pnpm" || package == ".bun" || is_scope || conventions().runner.is(package);
}

std::string_view package_of_import(std::string_view name) {
  return name.substr(0, name.find('/', name.starts_with('@') ? name.find('/') + 1 : 0));
}

std::string installed_package_of(std::string_view path) {
  static const RE2 package(
      R"((?s)(?:.*/)?node_modules/(?:\.pnpm/|\.bun/)?(@?[^/@]+?(?:\+[^/@]+)?)(?:@[^/]*)?(?:/([^/]+).*)?)", RE2::Latin1);
  std::string name;
  std::string below;
  if (!path.contains("node_modules/") || !RE2::FullMatch(path, package, &name, &below)) return "";
  std::ranges::replace(name, '+', '/');
  return name.starts_with('@') && !name.contains('/') && !below.empty() ? name + "/" + below : name;
}

}  // namespace proofgate::ecosystems::javascript
