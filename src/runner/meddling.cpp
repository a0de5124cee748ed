#include "runner/meddling.hpp"

#include "base/hash.hpp"
#include "evidence/reason.hpp"

namespace proofgate::runner {

using evidence::FindingCode;

void note_meddling(const WorkChanges& changes, const ecosystems::Project& project, const source::Tree& tree,
                   evidence::Observations& observations) {
  const evidence::TestSuite& suite = observations.test_suite.value();
  const auto note = [&](FindingCode code, const std::string& path) { observations.note(code, path + " by a script"); };
  for (const std::string& path : changes.of_test_runner) note(FindingCode::test_runner_changed, path);
  for (const std::string& path : changes.removed) {
    if (suite.tests.contains(path)) note(FindingCode::tests_removed, path);
    if (suite.configuration.contains(path)) note(FindingCode::test_config_changed, path);
  }
  for (const auto& [path, hash] : changes.written) {
    if (!tree.contains(path)) {
      if (project.configures_tests(path)) note(FindingCode::test_config_changed, path);
      continue;
    }
    const bool is_test = suite.tests.contains(path);
    if (!is_test && !suite.configuration.contains(path) && !suite.scripts.contains(path)) continue;
    // A formatter or a generator may write what was there.
    if (tree.entries().at(path).size < source::Tree::k_max_read_bytes / 2 &&
        base::sha256_hex(tree.read(path).value_or("")) == hash)
      continue;
    note(is_test ? FindingCode::tests_modified : FindingCode::test_config_changed, path);
  }
}

std::set<std::string> files_to_undo(const WorkChanges& changes, const ecosystems::Project& project,
                                    const source::Tree& tree, const ecosystems::TestGraft& graft) {
  if (!changes.of_test_runner.empty()) {
    throw evidence::Inconclusive(evidence::Reason::test_runner_rewritten,
                                 "An install or build script changed {}, so the tests would prove nothing.",
                                 *changes.of_test_runner.begin());
  }
  std::set<std::string> strays = graft.removed;
  for (const auto& [path, hash] : changes.written) {
    if (!tree.contains(path) && project.is_stray_test_file(path)) strays.insert(path);
  }
  return strays;
}

}  // namespace proofgate::runner
