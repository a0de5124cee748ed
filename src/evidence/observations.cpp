#include "evidence/observations.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::evidence {

std::string Finding::message() const {
  const std::string list = subjects.empty() ? "" : fmt::format(" ({})", fmt::join(subjects, ", "));
  switch (code) {
    case FindingCode::network_attempted:
      return fmt::format("The code tried to reach the network{}, and the sandbox has none.", list);
    case FindingCode::browser_missing:
      return "The tests look for a browser that the sandbox does not have.";
    case FindingCode::program_missing:
      return fmt::format("A script calls a program that the sandbox does not have{}.", list);
    case FindingCode::dependency_script_failed:
      return fmt::format("A dependency's install script failed{}; the run went on without it.", list);
    case FindingCode::no_tests_ran:
      break;
  }
  return "No passing test could be counted, so this PASS says only that the scripts exited 0.";
}

std::string TestCounts::text() const {
  return fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped);
}

void Observations::note(FindingCode code, std::string_view subject) {
  constexpr std::size_t k_max_subjects = 20;
  auto finding = std::ranges::find(findings, code, &Finding::code);
  if (finding == findings.end()) finding = findings.insert(finding, {code});
  if (subject.empty() || finding->subjects.size() == k_max_subjects) return;
  const std::string safe(base::head(redact(base::printable(subject)), 253));
  if (!base::contains(finding->subjects, safe)) finding->subjects.push_back(safe);
}

Json test_counts_json(const std::optional<TestCounts>& tests) {
  if (!tests) return nullptr;
  return {{"passed", tests->passed}, {"failed", tests->failed}, {"skipped", tests->skipped}};
}

Json observations_json(const Observations& observations) {
  Json findings = Json::array();
  for (const Finding& finding : observations.findings) {
    findings.push_back({{"code", base::name_of(finding.code)}, {"subjects", finding.subjects}});
  }
  return {{"findings", findings},
          {"tests", test_counts_json(observations.tests)},
          {"buildOutput", observations.build_output}};
}

Observations read_observations(const base::JsonReader& json) {
  Observations observations;
  for (const auto& finding : json["findings"].items()) {
    observations.findings.push_back(
        {finding["code"].named<FindingCode>(), base::strings_in(finding["subjects"].json())});
  }
  observations.tests = json["tests"].or_null([](const base::JsonReader& tests) {
    return TestCounts{tests["passed"].integer(), tests["failed"].integer(), tests["skipped"].integer()};
  });
  for (const auto& [path, hash] : base::members(json["buildOutput"].json())) {
    observations.build_output.emplace(path, base::JsonReader(hash).text());
  }
  return observations;
}

}  // namespace proofgate::evidence
