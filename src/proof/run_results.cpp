#include "proof/run_results.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "results/json_lines.hpp"

namespace proofgate::proof {
namespace {

bool is_a_stage(const TestId& id) { return id.file.empty() && (id.name == k_build_name || id.name == k_script_name); }

Ending ending_of(const evidence::Report& report) {
  using evidence::Reason;
  if (report.verdict == evidence::Verdict::pass) return Ending::passed;
  if (report.verdict == evidence::Verdict::fail)
    return report.deciding_check()->stage == evidence::Stage::test ? Ending::failed : Ending::unbuilt;
  // These are about the results, which a proof reads for itself.
  const auto reason = base::enum_named<Reason>(report.reason_code.value_or(""));
  if (reason == Reason::failed_tests_ignored) return Ending::failed;
  const bool has_results =
      reason == Reason::fewer_tests || reason == Reason::partial_run || reason == Reason::indeterminate_skill_result;
  return has_results ? Ending::passed : Ending::stopped;
}

}  // namespace

void RunResults::add(const results::TestResult& result) {
  Tally& tally = tests[{result.file, result.name}];
  results::count(result.outcome, tally);
  if (tally.message.empty()) tally.message = result.message;
}

void RunResults::complete() {
  const evidence::TestCounts listed = counts();
  const evidence::TestCounts all = observations.tests.value_or(listed);
  if (all != listed)
    tests[{"", k_unnamed_name}] = {
        {all.passed - listed.passed, all.failed - listed.failed, all.skipped - listed.skipped}, summary};
  has_crashed = ending == Ending::unbuilt || (ending == Ending::failed && all.ran() == 0);
  if (ending == Ending::unbuilt) tests[{"", k_build_name}] = {{.failed = 1}, summary};
  if (ending == Ending::failed && all.failed == 0) tests[{"", k_script_name}] = {{.failed = 1}, summary};
}

const Tally& RunResults::of(const TestId& id) const {
  static const Tally none;
  const auto found = tests.find(id);
  return found == tests.end() ? none : found->second;
}

evidence::TestCounts RunResults::counts() const {
  evidence::TestCounts sum;
  for (const auto& [id, tally] : tests) {
    if (!is_a_stage(id)) sum += tally;
  }
  return sum;
}

Files RunResults::files() const {
  Files all;
  for (const auto& [id, tally] : tests) all.insert(id.file);
  return all;
}

bool RunResults::is_test(const TestId& id) const {
  static const RE2 hook(R"re((?:^|> )"(?:before|after) (?:all|each)" hook)re");
  if (is_a_stage(id) || id.name == id.file) return false;
  if (of(id).failed == 0) return true;
  const bool is_package = !id.file.empty() && !fs::path(id.file).has_extension() && !id.name.contains(' ');
  if (is_package || id.name.starts_with("(the ")) return false;
  const TestId inner{id.file, id.name + std::string(results::k_name_separator)};
  const auto next = tests.lower_bound(inner);
  const bool is_suite = next != tests.end() && next->first.file == id.file && next->first.name.starts_with(inner.name);
  return !is_suite && !RE2::PartialMatch(id.name, hook);
}

std::vector<std::string> RunResults::subjects_of(evidence::FindingCode code) const {
  const auto found = std::ranges::find(observations.findings, code, &evidence::Finding::code);
  return found == observations.findings.end() ? std::vector<std::string>() : found->subjects;
}

RunResults RunResults::overlaid(const RunResults& selected, const Files& files) const {
  RunResults merged = selected;
  std::erase_if(merged.tests, [&](const auto& test) {
    return !files.contains(test.first.file) &&
           (test.second.failed == 0 || (is_a_stage(test.first) && !selected.has_crashed));
  });
  for (const auto& test : tests) {
    if (!files.contains(test.first.file) && !is_a_stage(test.first)) merged.tests.insert(test);
  }
  return merged;
}

RunResults results_of(const evidence::Report& report, const evidence::Observations& observations,
                      std::string_view listing) {
  RunResults run{
      .ending = ending_of(report), .reason_code = report.reason_code.value_or(""), .observations = observations};
  if (const evidence::Check* deciding = report.deciding_check()) run.summary = base::trim(deciding->summary);
  results::JsonLinesReader([&](const results::TestResult& result) { run.add(result); }).feed(listing);
  run.complete();
  return run;
}

}  // namespace proofgate::proof
