#include "base/text.hpp"
#include "proof/judge.hpp"

namespace proofgate::proof {
namespace {

// So that an attestation stays a file that `check` reads.
constexpr std::size_t k_max_listed_tests = 500;
constexpr std::size_t k_max_listed_messages = 20;

void cut_to_size(Tests& tests, Judgement& whole) {
  if (tests.size() > k_max_listed_tests) {
    whole.notes.push_back(fmt::format("A list of {} tests is cut to its first {}.", tests.size(), k_max_listed_tests));
    tests.resize(k_max_listed_tests);
  }
  for (std::size_t at = k_max_listed_messages; at < tests.size(); ++at) tests[at].message.clear();
}

bool is_beside_the_point(const ProjectJudgement& project) {
  return project.judgement.verdict == Verdict::inconclusive && (!project.is_changed || project.lacks_tests);
}

}  // namespace

Judgement combine(const std::vector<ProjectJudgement>& projects) {
  constexpr std::array k_test_lists{&Judgement::proving, &Judgement::broken, &Judgement::disputed,
                                    &Judgement::failing_before, &Judgement::flaky};
  const bool has_verdict = !std::ranges::all_of(projects, is_beside_the_point);
  Judgement whole{.verdict = Verdict::holds};
  for (const ProjectJudgement& project : projects) {
    const Judgement& part = project.judgement;
    const std::string place = projects.size() > 1 ? fmt::format("In {}: ", project.folder) : "";
    whole.counts += part.counts;
    for (const std::string& note : part.notes) whole.notes.push_back(place + note);
    for (const auto list : k_test_lists) {
      for (evidence::TestFailure test : part.*list) {
        if (test.file.empty() && projects.size() > 1) test.file = project.folder;
        (whole.*list).push_back(std::move(test));
      }
    }
    if (has_verdict && is_beside_the_point(project)) {
      whole.notes.push_back(place + std::string(base::cut(part.reason, "\n").first));
    } else if (part.verdict > whole.verdict) {
      whole.verdict = part.verdict;
      whole.reason_code = part.reason_code;
      whole.reason = part.reason_code.empty() ? "" : place + part.reason;
    }
  }
  for (const auto list : k_test_lists) cut_to_size(whole.*list, whole);
  return whole;
}

}  // namespace proofgate::proof
