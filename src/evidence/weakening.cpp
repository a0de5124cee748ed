#include "evidence/weakening.hpp"

#include <algorithm>

namespace proofgate::evidence {
namespace {

using Hashes = std::map<std::string, std::string>;

bool only_adds_to(const TestOutline& before, const TestOutline& after) {
  auto next = after.parts.begin();
  for (const std::string& part : before.parts) {
    next = std::find(next, after.parts.end(), part);
    if (next == after.parts.end()) return false;
    ++next;
  }
  return !before.parts.empty();
}

void note_reach(const std::string& path, const TestOutline& before, const TestOutline& after, Observations& seen) {
  if (after.focuses > before.focuses) seen.note(FindingCode::tests_skipped, path);
  if (after.tamperings > before.tamperings) seen.note(FindingCode::tests_modified, path);
}

void note_test_files(const TestSuite& baseline, const TestSuite& candidate, Observations& seen) {
  for (const auto& [path, before] : baseline.tests) {
    const auto kept = candidate.tests.find(path);
    // So is a file that was moved: only a run can tell whether the runner still finds it.
    if (kept == candidate.tests.end()) {
      seen.note(FindingCode::tests_removed, path);
      continue;
    }
    if (before.hash == kept->second.hash) continue;
    const TestOutline& after = kept->second.outline;
    note_reach(path, before.outline, after, seen);
    if (only_adds_to(before.outline, after)) continue;
    seen.note(FindingCode::tests_modified, path);
    if (after.cases < before.outline.cases) seen.note(FindingCode::tests_removed, path);
    if (after.skips > before.outline.skips) seen.note(FindingCode::tests_skipped, path);
  }
  for (const auto& [path, file] : candidate.tests) {
    if (!baseline.tests.contains(path)) note_reach(path, {}, file.outline, seen);
  }
}

// A package that had no tests may get a script and a configuration with its first.
bool could_govern_old_tests(const std::string& key, const TestSuite& baseline, const TestSuite& candidate) {
  const auto has_key_below = [](const auto& items, const std::string& folder) {
    const auto first = items.lower_bound(folder);
    return first != items.end() && first->first.starts_with(folder);
  };
  std::string folder;
  for (const std::string& package : candidate.packages) {
    if (key.starts_with(package + "/")) folder = package + "/";
  }
  return has_key_below(baseline.tests, folder) || has_key_below(baseline.scripts, folder);
}

void note_changed(const Hashes& before, const Hashes& after, FindingCode code, Observations& seen) {
  for (const auto& [key, hash] : before) {
    const auto kept = after.find(key);
    if (kept == after.end() || kept->second != hash) seen.note(code, key);
  }
}

}  // namespace

std::vector<Finding> weakenings(const TestSuite& baseline, const TestSuite& candidate) {
  Observations seen;
  note_test_files(baseline, candidate, seen);
  for (const auto& [member, code] : {std::pair{&TestSuite::scripts, FindingCode::test_script_changed},
                                     {&TestSuite::configuration, FindingCode::test_config_changed}}) {
    note_changed(baseline.*member, candidate.*member, code, seen);
    for (const auto& [key, hash] : candidate.*member) {
      if (!(baseline.*member).contains(key) && could_govern_old_tests(key, baseline, candidate)) seen.note(code, key);
    }
  }
  note_changed(baseline.runners, candidate.runners, FindingCode::test_runner_changed, seen);
  std::ranges::sort(seen.findings, {}, &Finding::code);
  return seen.findings;
}

}  // namespace proofgate::evidence
