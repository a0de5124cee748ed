#include "evidence/test_suite.hpp"

namespace proofgate::evidence {
namespace {

Json test_file_json(const TestFile& file) {
  const TestOutline& outline = file.outline;
  if (outline.parts.empty()) return {{"hash", file.hash}};
  return {{"hash", file.hash},      {"parts", outline.parts},     {"cases", outline.cases},
          {"skips", outline.skips}, {"focuses", outline.focuses}, {"tamperings", outline.tamperings}};
}

TestFile read_test_file(const base::JsonReader& json) {
  if (!json.find("parts")) return {json["hash"].text()};
  return {json["hash"].text(),
          {base::strings_in(json["parts"].json()), json["cases"].integer(), json["skips"].integer(),
           json["focuses"].integer(), json["tamperings"].integer()}};
}

}  // namespace

Json test_suite_json(const TestSuite& suite) {
  Json tests = Json::object();
  for (const auto& [path, file] : suite.tests) tests[path] = test_file_json(file);
  return {{"tests", std::move(tests)},
          {"scripts", suite.scripts},
          {"configuration", suite.configuration},
          {"runners", suite.runners},
          {"packages", suite.packages}};
}

TestSuite read_test_suite(const base::JsonReader& json) {
  TestSuite suite;
  for (const auto& [path, file] : base::members(json["tests"].json())) {
    suite.tests.emplace(path, read_test_file(base::JsonReader(file)));
  }
  for (const auto& [name, texts] :
       {std::pair{"scripts", &suite.scripts}, {"configuration", &suite.configuration}, {"runners", &suite.runners}}) {
    for (const auto& [key, text] : base::members(json[name].json())) texts->emplace(key, base::JsonReader(text).text());
  }
  for (const auto& folder : json["packages"].items()) suite.packages.insert(folder.text());
  return suite;
}

}  // namespace proofgate::evidence
