#include "ecosystems/file_names.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems {

using source::file_name_of;
using source::folder_of;

bool is_program_file(const std::string& path) {
  static const RE2 name(
      R"((?i)\.([cm]?[jt]sx?|vue|svelte|astro|coffee|html?|s?css|less|py[ix]?|go|rs|[ch](c|pp|xx|h)?|s|java|kts?|scala|)"
      R"(cs|swift|m|rb|php|p[lm]|lua|r|zig|exs?|hs|ml|(ba|z)?sh|bats|awk|ps1|sql|graphql|proto|wasm|mk|cmake)$|)"
      R"((^|/)[^./]+$)",
      RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool is_settings_file(const std::string& path) {
  static const RE2 name(R"((?i)(^|/)(\.[^/]+(/|$)|[^/]*(config|lock)\b[^/]*$|(package|deno|jsr|composer)\.jsonc?$|)"
                        R"((pyproject|cargo|setup|tox|go|manifest|pnpm-workspace)\.\w+$|requirements[^/]*$))",
                        RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool may_describe_product(const std::string& path, const Paths& code_folders) {
  static const RE2 structured(R"((?i)\.(json[c5]?|ya?ml|toml|xml|ini|plist)$)", RE2::Latin1);
  static const RE2 description(R"((?i)schema|openapi|swagger|locale|i18n|translation)", RE2::Latin1);
  return RE2::PartialMatch(path, structured) &&
         (code_folders.contains(folder_of(path)) || folder_of(path).empty() || RE2::PartialMatch(path, description));
}

bool is_named_as_examples(const std::string& path) {
  static const RE2 name(R"((?i)(^|[/._-])(cases|vectors|samples?|inputs?|outputs?|answers|results)([/._-]|$))",
                        RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool is_document(const std::string& path) {
  static const RE2 name(R"((?i)\.(mdx?|rst|adoc)$|(^|/)(readme|change|licen[cs]e|docs?/|node_modules/))", RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool is_named_as_expectation(const std::string& path) {
  static const RE2 name(R"((?i)(^|[/._-])(goldens?|expected|approved|baselines?)([/._-]|$))", RE2::Latin1);
  return RE2::PartialMatch(path, name) && !path.contains("node_modules/");
}

bool is_for_developers(const std::string& path) {
  static const RE2 name(R"((^|/)(scripts|tools|bench\w*|examples?)/)", RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool is_named_for_tests(const std::string& path) {
  static const RE2 name(R"((^|[/_.-])([Tt]est(s|ing)?([Uu]tils?|[Hh]elpers?|[Kk]it|[Ll]ib|[Ss]upport)?|)"
                        R"(mocks?|fakes?|stubs?|fixtures?|harness)([_.-][^/]*)?(/[^/]+)?$)",
                        RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

bool is_named_as_helper(const std::string& path) {
  static const RE2 name(R"((?i)(helper|support|assert|expect|matcher)[^/]*$)", RE2::Latin1);
  return RE2::PartialMatch(path, name);
}

std::string subject_of(const std::string& path) {
  static const RE2 marks(R"(^tests?[-_]|[-_](tests?|spec)$)", RE2::Latin1);
  std::string name = base::ascii_lower(base::cut(file_name_of(path), ".").first);
  RE2::Replace(&name, marks, "");
  if (!base::contains(std::array{"index", "mod", "__init__"}, name)) return name;
  return base::ascii_lower(file_name_of(folder_of(path)));
}

}  // namespace proofgate::ecosystems
