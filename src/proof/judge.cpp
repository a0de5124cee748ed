#include "proof/judge.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "proof/proving_tests.hpp"

namespace proofgate::proof {
namespace {

constexpr const char* k_no_tests_code = "NO_TESTS_RAN";
// A selection travels in a variable.
constexpr std::size_t k_max_selected_files = 100;

class Undecided : public base::Error {
 public:
  Undecided(std::string code, const std::string& reason) : Error(reason), code_(std::move(code)) {}
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

Tests listed(const Suspects& suspects) {
  Tests tests;
  for (const auto& [id, message] : suspects) tests.push_back({id.name, id.file, message});
  return tests;
}

class Judge {
 public:
  Judge(const Runs& runs, const Changes& changes) : runs_(runs), changes_(changes) {}

  Judgement decide() {
    try {
      result_.verdict = verdict();
    } catch (const Undecided& stop) {
      result_.verdict = Verdict::inconclusive;
      result_.reason_code = stop.code();
      result_.reason = stop.what();
    }
    const Suspects beyond = failures_beyond(change_, base_);
    for (const auto& [id, tally] : change_.tests) {
      if (tally.failed > 0 && !beyond.contains(id) && !flaky_.contains(id))
        result_.failing_before.push_back({id.name, id.file, tally.message});
    }
    result_.flaky = listed(flaky_);
    result_.counts = change_.counts();
    return std::move(result_);
  }

 private:
  using Finder = std::function<Suspects(const RunResults&)>;

  Verdict verdict() {
    change_ = run({Side::change});
    base_ = run({Side::base});
    changed_tests_ = changed_test_files(base_, change_);
    if (change_.ending == Ending::unbuilt && base_.ending == Ending::unbuilt)
      throw Undecided(k_no_tests_code, "Neither the base nor the change builds, so no test ran.\n" + change_.summary);

    result_.broken = listed(confirmed({Side::change}, change_, [&](const RunResults& run) { return breaks(run); }));
    if (!result_.broken.empty()) return Verdict::broken;
    result_.disputed = listed(disputed());
    if (!result_.disputed.empty()) return Verdict::review;
    require_known_failures();
    if (const auto lost = lost_tests(base_, change_).size(); lost > 0 && flaky_.empty())
      result_.notes.push_back(
          fmt::format("The change removes or skips {} of the base's tests. Its code passes them.", lost));
    if (changes_.paths.empty()) result_.notes.emplace_back("The change has the same files as the base.");
    result_.proving = listed(proving());
    return result_.proving.empty() ? Verdict::holds : Verdict::proven;
  }

  RunResults run(const RunWanted& wanted) const {
    RunResults results = runs_(wanted);
    if (results.ending != Ending::stopped) return results;
    throw Undecided(results.reason_code,
                    fmt::format("There is no result for {}: {}", in_words(wanted.side), results.summary));
  }

  // Empty where selecting them would spare nothing, or could miss one.
  Files selection_of(Files files) const {
    Files all = change_.files();
    all.merge(base_.files());
    const bool helps = files.size() < all.size() && files.size() <= k_max_selected_files && !files.contains("") &&
                       std::ranges::includes(all, files);
    return helps ? std::move(files) : Files();
  }

  // Runs the suspects again, and keeps those that stay so. A test may depend on others, so only a whole run can clear
  // one; that run then takes the first one's place.
  Suspects confirmed(RunWanted wanted, RunResults& first, const Finder& find) {
    const auto steady = [&](const RunResults& run) {
      Suspects found = find(run);
      std::erase_if(found, [&](const auto& test) { return flaky_.contains(test.first); });
      return found;
    };
    Suspects suspects = steady(first);
    if (suspects.empty() || first.ending == Ending::unbuilt) return suspects;
    Files files;
    for (const auto& [id, message] : suspects) files.insert(id.file);
    wanted.is_rerun = true;
    wanted.files = selection_of(std::move(files));
    if (!wanted.files.empty()) {
      const Suspects again = find(first.overlaid(runs_(wanted), wanted.files));
      if (std::ranges::all_of(suspects, [&](const auto& test) { return again.contains(test.first); })) return suspects;
      wanted.files.clear();
    }
    RunResults second = run(wanted);
    const Suspects again = steady(second);
    for (const auto& test : suspects) {
      if (!again.contains(test.first)) flaky_.insert(test);
    }
    for (const auto& test : again) {
      if (!suspects.contains(test.first) && first.of(test.first).ran() > 0) flaky_.insert(test);
    }
    first = std::move(second);
    return steady(first);
  }

  // Whether the base would have failed it too, had it come that far: behind a failure that the change mends.
  bool was_out_of_reach(const TestId& id, const RunResults& run) const {
    if (base_.has(id) || changed_tests_.contains(id.file) || base_.ending == Ending::passed) return false;
    if (!run.is_test(id) && !id.file.empty() && base_.files().contains(id.file)) return false;
    if (id.name == k_script_name) return !run.has_crashed;
    return run.ending != Ending::unbuilt && !failures_beyond(base_, run).empty() &&
           run.counts().ran() > base_.counts().ran();
  }

  Suspects breaks(const RunResults& run) const {
    Suspects found = failures_beyond(run, base_);
    if (run.has_crashed && base_.counts().passed > 0 && found.empty()) found[{"", k_script_name}] = run.summary;
    if (run.has_crashed) return found;
    std::erase_if(found, [&](const auto& test) { return was_out_of_reach(test.first, run); });
    Suspects blocked = blocked_tests(base_, run);
    std::erase_if(blocked, [&](const auto& test) { return changed_tests_.contains(test.first.file); });
    found.merge(blocked);
    return found;
  }

  void require_known_failures() {
    for (const auto& [id, message] : failures_beyond(change_, base_)) {
      if (flaky_.contains(id)) continue;
      // Neither a test in a file that did not load nor one that was not built can have passed.
      const bool has_failed_before =
          base_.ending == Ending::unbuilt || (!id.file.empty() && base_.of({id.file, id.file}).failed > 0);
      if (!has_failed_before) {
        throw Undecided("BASE_STOPPED_EARLY",
                        fmt::format("{} fails, and the base stopped at an earlier failure, so it is not known "
                                    "whether it passed there. Mend it, or let the runner go on after a failure.\n{}",
                                    id.name, message));
      }
      result_.failing_before.push_back({id.name, id.file, message});
    }
    if (change_.of({"", k_unnamed_name}).failed > 0 && !changes_.paths.empty()) {
      throw Undecided("FAILURES_UNNAMED",
                      "Tests fail on both commits, and the runner does not say which. Have it write "
                      "JUnit XML or TAP to $PROOFGATE_REPORTS.");
    }
    const auto has_run = [&](const auto& test) { return test.second.ran() > 0 && change_.is_test(test.first); };
    if (std::ranges::none_of(change_.tests, has_run))
      throw Undecided(k_no_tests_code,
                      "No test was seen to run on the change. Add one, or have the runner write JUnit XML or TAP to "
                      "$PROOFGATE_REPORTS.");
  }

  // In a run of the change's code under the base's tests.
  Suspects disputes(const RunResults& run) const {
    Suspects found = failures_beyond(run, change_);
    if (!run.has_crashed && (misses_coverage(run) || only_adds_tests(base_, change_))) found.erase({"", k_script_name});
    // One that could not be loaded stands for many, of which the change touched few.
    Suspects blocked = blocked_tests(base_, run);
    std::erase_if(blocked, [&](const auto& test) {
      return change_.has(test.first) && !changed_tests_.contains(test.first.file);
    });
    if (!blocked.empty()) std::erase_if(found, [&](const auto& test) { return !run.is_test(test.first); });
    found.merge(blocked);
    // A runner may stop at a failure, so only a run without a new one is asked for every test.
    return found.empty() ? lost_tests(base_, run) : found;
  }

  // Then each crossed run would equal the plain run of the commit whose tests it takes.
  bool changes_only_tests() const {
    const auto is_test_in = [](const RunResults& run, const std::string& path) {
      return run.observations.test_suite && run.observations.test_suite->tests.contains(path);
    };
    return std::ranges::all_of(changes_.paths, [&](const std::string& path) {
      return (changes_.added.contains(path) || is_test_in(base_, path)) &&
             (changes_.removed.contains(path) || is_test_in(change_, path));
    });
  }

  Suspects disputed() {
    if (const auto tampering = runner_tampering(base_, change_); !tampering.empty())
      return {{{"", k_runner_name},
               fmt::format("The change alters {}, which judges the tests.", fmt::join(tampering, ", "))}};
    const Finder find = [&](const RunResults& run) { return disputes(run); };
    const bool is_crossed = !changed_tests_.empty() || rewrites_tests(base_, change_);
    const Side side = !is_crossed ? Side::change : changes_only_tests() ? Side::base : Side::change_under_old_tests;
    RunResults old_tests = side == Side::change ? change_ : side == Side::base ? base_ : run({side});
    Suspects found = confirmed({side}, old_tests, find);
    if (!found.empty() || !compiles_tests_differently(base_, old_tests)) return found;
    const RunWanted with_build{.side = Side::change_under_old_tests, .takes_build = true};
    RunResults old_build = run(with_build);
    return confirmed(with_build, old_build, find);
  }

  RunResults base_under_new_tests() const {
    Files files;
    std::ranges::set_difference(changed_tests_, changes_.removed, std::inserter(files, files.end()));
    files = selection_of(std::move(files));
    if (!files.empty()) {
      const RunResults selected = run({Side::base_under_new_tests, files});
      // A file may hold tests that only another one starts.
      if (!blocked_tests(change_, selected).empty() || std::ranges::includes(selected.files(), files))
        return base_.overlaid(selected, files);
    }
    return run({Side::base_under_new_tests});
  }

  Suspects proving() {
    if (changes_only_tests()) return {};
    const auto runners_of = [](const RunResults& run) {
      return run.observations.test_suite.value_or(evidence::TestSuite{}).runners;
    };
    const auto has_new_version = [now = runners_of(change_)](const auto& runner) {
      return now.contains(runner.first) && now.at(runner.first) != runner.second;
    };
    if (!changed_tests_.empty() && std::ranges::any_of(runners_of(base_), has_new_version)) {
      result_.notes.emplace_back(
          "The change has another version of the test runner, so its tests were not run on the base.");
      return {};
    }
    const Side side = changed_tests_.empty() ? Side::base : Side::base_under_new_tests;
    RunResults old_code = side == Side::base ? base_ : base_under_new_tests();
    const ProvingTests tests(base_, change_, changes_.paths);
    if (tests.doubts(old_code))
      result_.notes.emplace_back(
          "Some tests may fail on the base only for want of the change's new packages. They prove nothing.");
    const Suspects failing = confirmed({side}, old_code, [&](const RunResults& run) { return tests.in(run); });
    RunResults passing = change_;
    return confirmed({Side::change}, passing, [&](const RunResults& run) { return tests.passed_again(failing, run); });
  }

  const Runs& runs_;
  const Changes& changes_;
  RunResults base_;
  RunResults change_;
  Files changed_tests_;
  Suspects flaky_;
  Judgement result_;
};

}  // namespace

Judgement judge(const Runs& runs, const Changes& changes) { return Judge(runs, changes).decide(); }

}  // namespace proofgate::proof
