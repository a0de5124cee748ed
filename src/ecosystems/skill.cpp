#include "ecosystems/skill.hpp"

#include <fmt/ranges.h>

#include "base/hash.hpp"

namespace proofgate::ecosystems {
namespace {

RE2 any_of(const Json& skill, const char* name) {
  const auto alternatives = base::strings_in(base::member(skill, name));
  return {alternatives.empty() ? R"([^\x00-\xff])" : fmt::format("{}", fmt::join(alternatives, "|")), RE2::Latin1};
}

}  // namespace

PatternSkill::PatternSkill(std::string_view text)
    : json(base::parse_json(text)),
      file{{base::sha256_hex(text), json.at("name").get<std::string>()}},
      environment(json.at("environment").get<base::Environment>()),
      tool_cache(any_of(json, "toolCaches")),
      test(any_of(json, "tests")),
      test_configuration(any_of(json, "testConfiguration")),
      build_file(any_of(json, "buildFiles")),
      test_code(any_of(json, "testCode")),
      part_start(any_of(json, "partStarts")),
      part_lead(any_of(json, "partLeads")),
      test_case(any_of(json, "testCases")),
      skip(any_of(json, "skips")),
      focus(any_of(json, "focuses")),
      tampering(any_of(json, "tamperings")),
      definition(any_of(json, "definitions")),
      assertion(any_of(json, "assertions")),
      module_name(any_of(json, "moduleNames")),
      import_text(any_of(json, "imports")),
      raises(any_of(json, "raises")),
      asserts(any_of(json, "asserts")) {}

}  // namespace proofgate::ecosystems
