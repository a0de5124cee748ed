#include "evidence/observations.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::evidence {
namespace {

std::string safe_to_keep(std::string_view text) { return std::string(base::head(redact(base::printable(text)), 253)); }

}  // namespace

std::string Finding::message() const {
  const std::string list = subjects.empty() ? "" : fmt::format(" ({})", fmt::join(subjects, ", "));
  switch (code) {
    case FindingCode::network_attempted:
      return fmt::format("The code tried to reach the network{}, and the sandbox has none.", list);
    case FindingCode::browser_missing:
      return fmt::format(
          "The tests look for a browser that the sandbox does not have{}. It offers only the system's Chromium "
          "(sudo apt-get install chromium); a recipe's `test` command can keep to that one.",
          list);
    case FindingCode::service_missing:
      return fmt::format(
          R"(A database refused a connection. To have it running, add services = ["{}"] to the project in .proofgate.toml.)",
          fmt::join(subjects, R"(", ")"));
    case FindingCode::service_unsupported:
      return fmt::format(
          "The code tried to reach a service that the sandbox does not offer{}. A recipe's `test` command can leave "
          "those tests out.",
          list);
    case FindingCode::docker_needed:
      return "The code needs Docker, which cannot run in the sandbox. A recipe's `test` command can leave those tests "
             "out, and its `services` offer PostgreSQL and Redis.";
    case FindingCode::program_missing:
      return fmt::format("A script calls a program that the sandbox does not have{}.", list);
    case FindingCode::module_missing:
      return fmt::format(
          "The tests need something that was not installed or built{}. Declare it, or have the recipe build it or name "
          "the extra or group that has it.",
          list);
    case FindingCode::dependency_script_failed:
      return fmt::format("A dependency's install script failed{}; the run went on without it.", list);
    case FindingCode::coverage_too_low:
      return "A coverage threshold was missed. With another commit's tests, code that only new tests reach is enough "
             "for that.";
    case FindingCode::tests_removed:
      return fmt::format("Tests were removed or moved{}.", list);
    case FindingCode::tests_skipped:
      return fmt::format("Tests that used to run are skipped{}.", list);
    case FindingCode::tests_modified:
      return fmt::format("Existing tests, or what they rely on, were changed{}.", list);
    case FindingCode::test_script_changed:
      return fmt::format("A script that runs or touches the tests was changed{}.", list);
    case FindingCode::test_config_changed:
      return fmt::format("The test runner's configuration or set-up was changed{}.", list);
    case FindingCode::test_runner_changed:
      return fmt::format("A package that runs the tests was changed{}.", list);
    case FindingCode::projects_not_run:
      return fmt::format("The commit has projects that were not run{}, and the verdict says nothing of them.", list);
    case FindingCode::settings_dropped:
      return fmt::format("The run did without some of the project's settings{}. If a script needs one, set it there.",
                         list);
    case FindingCode::rename_refused:
      return "A rename failed with EXDEV. Unless Proofgate runs as root, an installed dependency's folder can be moved "
             "only by copying it, as mv does.";
    case FindingCode::dependencies_unpinned:
      return fmt::format(
          "No lockfile pins the dependencies{}, so they were resolved as of the commit's date where that could be "
          "done. The receipt signs what was resolved; commit a lockfile to choose it yourself.",
          list);
    case FindingCode::no_tests_ran:
      break;
  }
  return "No passing test could be counted, so this PASS says only that the scripts exited 0.";
}

TestCounts& TestCounts::operator+=(const TestCounts& more) {
  return *this = {passed + more.passed, failed + more.failed, skipped + more.skipped};
}

std::string TestCounts::text() const {
  return fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped);
}

std::optional<TestCounts> signed_test_counts(const Report& report) {
  static const RE2 text(R"((\d+) passed, (\d+) failed, (\d+) skipped)");
  const Check* counted = report.test_count_check();
  TestCounts counts;
  if (counted == nullptr || !RE2::FullMatch(counted->summary, text, &counts.passed, &counts.failed, &counts.skipped)) {
    return std::nullopt;
  }
  return counts;
}

std::optional<std::int64_t> tests_to_pass(const Report& report) {
  const auto counts = signed_test_counts(report);
  if (!counts) return std::nullopt;
  return report.verdict == Verdict::pass ? counts->passed : counts->ran();
}

Verdict standing_verdict(const Report& report) {
  const bool ignores_failures =
      report.verdict == Verdict::pass && signed_test_counts(report).value_or(TestCounts{}).failed > 0;
  return ignores_failures ? Verdict::inconclusive : report.verdict;
}

void Observations::note(FindingCode code, std::string_view subject) {
  constexpr std::size_t k_max_subjects = 20;
  auto finding = std::ranges::find(findings, code, &Finding::code);
  if (finding == findings.end()) finding = findings.insert(finding, {code});
  if (subject.empty() || finding->subjects.size() == k_max_subjects) return;
  const std::string safe = safe_to_keep(subject);
  if (!base::contains(finding->subjects, safe)) finding->subjects.push_back(safe);
}

void Observations::note(const Finding& finding) {
  note(finding.code);
  for (const std::string& subject : finding.subjects) note(finding.code, subject);
}

Json finding_codes_json(const std::vector<Finding>& findings) {
  Json json = Json::array();
  for (const Finding& finding : findings) json.push_back(base::name_of(finding.code));
  return json;
}

Json finding_details_json(const std::vector<Finding>& findings) {
  Json json = Json::array();
  for (const Finding& finding : findings) {
    json.push_back(
        {{"code", base::name_of(finding.code)}, {"message", finding.message()}, {"subjects", finding.subjects}});
  }
  return json;
}

Json test_counts_json(const std::optional<TestCounts>& tests) {
  if (!tests) return nullptr;
  return {{"passed", tests->passed}, {"failed", tests->failed}, {"skipped", tests->skipped}};
}

void add_test_members(const Observations& observations, Json& json) {
  json["tests"] = test_counts_json(observations.tests);
  json["testsSource"] = observations.test_source ? Json(base::name_of(*observations.test_source)) : Json();
  json["failedTests"] = observations.failed_tests;
  Json& failures = json["failures"] = Json::array();
  for (const auto& [name, file, message] : observations.failures)
    failures.push_back({{"name", name}, {"file", file}, {"message", message}});
}

void read_test_members(const base::JsonReader& json, Observations& observations) {
  observations.tests = json["tests"].or_null([](const base::JsonReader& tests) {
    return TestCounts{tests["passed"].integer(0), tests["failed"].integer(0), tests["skipped"].integer(0)};
  });
  // Older releases have none of the rest.
  observations.test_source = base::enum_named<TestSource>(base::string_member(json.json(), "testsSource").value_or(""));
  for (const std::string& name : base::strings_in(base::member(json.json(), "failedTests"))) {
    observations.failed_tests.insert(name);
  }
  const auto failures = json.find("failures");
  if (!failures) return;
  for (const base::JsonReader& failure : failures->items())
    observations.failures.push_back({failure["name"].text(), failure["file"].text(), failure["message"].text()});
}

Json observations_json(const Observations& observations) {
  Json findings = Json::array();
  for (const Finding& finding : observations.findings) {
    findings.push_back({{"code", base::name_of(finding.code)}, {"subjects", finding.subjects}});
  }
  Json json{{"findings", findings},
            {"buildOutput", observations.build_output},
            {"testSuite", observations.test_suite ? test_suite_json(*observations.test_suite) : Json()},
            {"conditions", conditions_json(observations.conditions)},
            {"wasTip", observations.was_tip}};
  add_test_members(observations, json);
  return json;
}

Observations read_observations(const base::JsonReader& json) {
  Observations observations;
  for (const auto& finding : json["findings"].items()) {
    observations.findings.push_back(
        {finding["code"].named<FindingCode>(), base::strings_in(finding["subjects"].json())});
  }
  read_test_members(json, observations);
  for (const auto& [path, hash] : base::members(json["buildOutput"].json())) {
    observations.build_output.emplace(path, base::JsonReader(hash).text());
  }
  // Older releases stored none of these.
  if (const auto suite = json.find("testSuite")) observations.test_suite = suite->or_null(read_test_suite);
  if (const auto conditions = json.find("conditions")) observations.conditions = read_conditions(*conditions);
  if (const auto was_tip = json.find("wasTip")) observations.was_tip = was_tip->boolean();
  return observations;
}

}  // namespace proofgate::evidence
