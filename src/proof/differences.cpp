#include "proof/differences.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "evidence/weakening.hpp"

namespace proofgate::proof {
namespace {

using evidence::FindingCode;

// Without its suites or its module.
std::string_view own_name(const TestId& id) {
  const std::size_t suite = id.name.rfind(results::k_name_separator);
  const std::string_view name =
      std::string_view(id.name).substr(suite == std::string::npos ? 0 : suite + results::k_name_separator.size());
  return name.substr(name.contains("::") ? name.rfind("::") + 2 : 0);
}

// Without the frames, which name lines and files.
std::string_view gist_of(const std::string& message) { return base::cut(message, "\n    at ").first; }

// Takes from `wanted` what `offered` makes up for, among the tests that are alike by the key.
template <typename Key>
void settle(std::map<TestId, std::int64_t>& wanted, std::map<TestId, std::int64_t>& offered, Key wanted_key,
            auto offered_key) {
  std::multimap<std::string, TestId> offers;
  for (const auto& [id, count] : offered) offers.emplace(offered_key(id), id);
  for (auto& [id, count] : wanted) {
    const std::string key(wanted_key(id));
    for (auto offer = offers.lower_bound(key); count > 0 && offer != offers.end() && offer->first == key;) {
      const std::int64_t taken = std::min(count, offered[offer->second]);
      count -= taken;
      offered[offer->second] -= taken;
      if (offered[offer->second] == 0) offer = offers.erase(offer);
    }
  }
  std::erase_if(wanted, [](const auto& test) { return test.second == 0; });
}

const evidence::TestSuite& suite_in(const RunResults& run) {
  static const evidence::TestSuite none;
  return run.observations.test_suite ? *run.observations.test_suite : none;
}

std::map<std::string, std::string> hashes_in(const evidence::TestSuite& suite) {
  std::map<std::string, std::string> hashes = suite.scripts;
  for (const auto& [key, hash] : suite.configuration) hashes[key] += hash;
  for (const auto& [key, file] : suite.tests) hashes[key] += file.hash;
  return hashes;
}

std::vector<std::string> new_subjects(const RunResults& base, const RunResults& change, FindingCode code) {
  std::vector<std::string> subjects = change.subjects_of(code);
  std::erase_if(subjects, [known = base.subjects_of(code)](const std::string& subject) {
    return base::contains(known, subject);
  });
  return subjects;
}

std::set<std::string> package_names(const RunResults& run) {
  std::set<std::string> names;
  if (const auto& dependencies = run.observations.conditions.dependencies) {
    for (const std::string& package : dependencies->packages) names.insert(package.substr(0, package.find('@', 1)));
  }
  return names;
}

}  // namespace

Suspects failures_beyond(const RunResults& run, const RunResults& other) {
  std::map<TestId, std::int64_t> added;
  std::map<TestId, std::int64_t> gone;
  Suspects found;
  for (const auto& [id, tally] : run.tests) {
    if (tally.failed <= other.of(id).failed) continue;
    if (other.has(id) || !run.is_test(id)) {
      found[id] = tally.message;
    } else {
      added[id] = tally.failed;
    }
  }
  for (const auto& [id, tally] : other.tests) {
    if (tally.failed > 0 && !run.has(id) && other.is_test(id)) gone[id] = tally.failed;
  }
  // A test that was moved keeps its name, and one that was renamed fails as it did.
  settle(added, gone, own_name, own_name);
  const auto failure_in = [](const RunResults& results) {
    return [&results](const TestId& id) {
      const std::string& message = results.of(id).message;
      return fmt::format("{}\n{}", id.file, message.empty() ? id.name : gist_of(message));
    };
  };
  settle(added, gone, failure_in(run), failure_in(other));
  for (const auto& [id, count] : added) found[id] = run.of(id).message;
  return found;
}

Suspects lost_tests(const RunResults& before, const RunResults& after) {
  std::map<TestId, std::int64_t> missing;
  std::map<TestId, std::int64_t> added;
  Suspects found;
  for (const auto& [id, was] : before.tests) {
    const Tally& now = after.of(id);
    // A test that passed and then failed to clean up has two results.
    const std::int64_t ran = was.passed > 0 && now.ran() > 0 ? was.passed : was.ran();
    if (now.ran() >= ran || !before.is_test(id)) continue;
    if (now.skipped > was.skipped) {
      found[id] = "It ran at the base, and is skipped on the change's code.";
    } else {
      missing[id] = ran - now.ran();
    }
  }
  for (const auto& [id, now] : after.tests) {
    const Tally& was = before.of(id);
    const std::int64_t more = now.ran() - was.ran() - was.skipped;
    if (more > 0 && after.is_test(id)) added[id] = more;
  }
  settle(missing, added, own_name, own_name);
  const auto file_of = [](const TestId& id) { return id.file; };
  settle(missing, added, file_of, file_of);
  // A failure that is gone may have been that of a whole package, whose tests now run.
  const auto failure_only = [&](const TestId& id) { return before.of(id).passed == 0 ? "" : "passed"; };
  settle(missing, added, failure_only, [](const TestId&) { return ""; });
  for (const auto& [id, count] : missing)
    found[id] = "It ran at the base, and does not on the change's code. Look for code that ends the process early.";
  return found;
}

Suspects blocked_tests(const RunResults& before, const RunResults& after) {
  // From a file, or from none for the whole run.
  std::map<std::string, std::string> causes;
  for (const auto& [id, tally] : after.tests) {
    if (tally.failed > before.of(id).failed && !after.is_test(id)) causes.emplace(id.file, tally.message);
  }
  Suspects found;
  for (const auto& [id, was] : before.tests) {
    if (was.passed == 0 || after.of(id).ran() > 0 || !before.is_test(id)) continue;
    // A package is reported under its folder.
    const std::string folder = fs::path(id.file).parent_path();
    for (const std::string& place : {id.file, folder.empty() ? "." : folder, std::string()}) {
      if (causes.contains(place) && (!place.empty() || after.has_crashed)) found.emplace(id, causes.at(place));
    }
  }
  return found;
}

Files changed_test_files(const RunResults& base, const RunResults& change) {
  std::vector<std::pair<std::string, std::string>> differing;
  std::ranges::set_symmetric_difference(hashes_in(suite_in(base)), hashes_in(suite_in(change)),
                                        std::back_inserter(differing));
  Files files;
  for (const auto& [key, hash] : differing) files.emplace(base::cut(key, "#").first);
  return files;
}

bool only_adds_tests(const RunResults& base, const RunResults& change) {
  const Files changed = changed_test_files(base, change);
  return !changed.empty() && base.ending == Ending::passed && std::ranges::includes(change.files(), changed) &&
         evidence::weakenings(suite_in(base), suite_in(change)).empty() && !rewrites_tests(base, change);
}

bool misses_coverage(const RunResults& run) {
  return std::ranges::count(run.observations.findings, FindingCode::coverage_too_low, &evidence::Finding::code) > 0;
}

std::vector<std::string> runner_tampering(const RunResults& base, const RunResults& change) {
  static const RE2 version(R"(|v?\d+\.\S+|[<>=~!][<>=~!,.*\w+-]*)");
  const auto is_version = [](std::string_view origin) { return RE2::FullMatch(origin, version); };
  std::vector<std::string> found = new_subjects(base, change, FindingCode::test_runner_changed);
  for (const auto& [name, origins] : suite_in(change).runners) {
    const auto known = suite_in(base).runners.find(name);
    if (known == suite_in(base).runners.end()) continue;
    const auto before = base::split(known->second, ' ');
    auto added = base::split(origins, ' ');
    std::erase_if(added, [&](std::string_view origin) { return base::contains(before, origin); });
    // A copy or a patch that the base had changes along with the version.
    const bool is_upgrade = std::ranges::any_of(added, is_version) && !std::ranges::all_of(before, is_version);
    if (!is_upgrade && !std::ranges::all_of(added, is_version)) found.push_back(name);
  }
  return found;
}

bool rewrites_tests(const RunResults& base, const RunResults& change) {
  return std::ranges::any_of(
      std::array{FindingCode::tests_removed, FindingCode::tests_modified, FindingCode::test_config_changed},
      [&](FindingCode code) { return !new_subjects(base, change, code).empty(); });
}

bool compiles_tests_differently(const RunResults& base, const RunResults& other) {
  const auto& written = base.observations.build_output;
  const Files files = base.files();
  // With source maps, a runner names the source of what it ran.
  std::set<fs::path> stems;
  for (const auto& [path, file] : suite_in(base).tests) stems.insert(fs::path(path).stem());
  return std::ranges::any_of(other.observations.build_output, [&](const auto& output) {
    const auto before = written.find(output.first);
    return before != written.end() && before->second != output.second &&
           (files.contains(output.first) || stems.contains(fs::path(output.first).stem()));
  });
}

std::set<std::string> new_packages(const RunResults& base, const RunResults& change) {
  std::set<std::string> names = package_names(change);
  for (const std::string& name : package_names(base)) names.erase(name);
  return names;
}

}  // namespace proofgate::proof
