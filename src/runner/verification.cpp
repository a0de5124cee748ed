#include "runner/verification.hpp"

#include <csignal>

#include "base/text.hpp"
#include "evidence/weakening.hpp"
#include "runner/build_output.hpp"
#include "runner/checklist.hpp"
#include "runner/checkout.hpp"
#include "runner/meddling.hpp"
#include "runner/transcript.hpp"
#include "signing/canonical_json.hpp"
#include "source/refs.hpp"

namespace proofgate::runner {
namespace {

using evidence::Control;
using evidence::FindingCode;
using evidence::Inconclusive;
using evidence::Outcome;
using evidence::Reason;

// How the scripts of one phase ended.
struct PhaseResult {
  // Absent when the phase has no script.
  std::optional<int> exit_code;
  // The scripts that ran, and the end of the last one's output.
  std::string summary;

  bool failed() const { return exit_code.value_or(0) != 0; }
  Outcome outcome() const {
    if (!exit_code) return Outcome::skipped;
    return failed() ? Outcome::failed : Outcome::passed;
  }
};

struct BorrowedTests {
  source::Tree tree;
  TestGraft graft;
};

evidence::LimitsInForce limits_in_force(const sandbox::Limits& limits, std::chrono::seconds timeout,
                                        const std::string& enforcement) {
  return {timeout.count(),
          static_cast<std::int64_t>(limits.memory_bytes),
          static_cast<std::int64_t>(limits.tasks),
          static_cast<std::int64_t>(limits.disk_bytes),
          static_cast<std::int64_t>(limits.output_bytes),
          enforcement};
}

class Run {
 public:
  Run(const Assignment& assignment, const Host& host, Observer& observer, const base::Deadline& deadline)
      : assignment_(assignment),
        host_(host),
        deadline_(deadline),
        checks_(observer, assignment.tests_from ? std::optional(assignment.tests_from->commit) : std::nullopt),
        transcript_(observer),
        context_{host.cache,
                 host.limits,
                 host.secrets,
                 deadline,
                 [this](std::string_view line) { transcript_.note(line); },
                 [&observer](const supply::DownloadProgress& progress) { observer.on_download(progress); }},
        result_{{.run_id = assignment.run_id, .subject = assignment.subject}} {}

  Verification execute() {
    const auto start = std::chrono::steady_clock::now();
    try {
      read_commit();
      prepare_sandbox();
      if (install() && build() && test() && borrowed_) require_all_tests();
    } catch (const RuntimeMismatch&) {
      throw;
    } catch (const Inconclusive& stop) {
      checks_.stop(stop.reason(), stop.what());
    } catch (const base::TimedOut&) {
      checks_.stop(Reason::timeout, fmt::format("The run took more than {} s; raise --timeout.\n{}",
                                                time_limit_.count(), transcript_.tail(1500)));
    } catch (const base::Cancelled&) {
      checks_.stop(Reason::cancelled, "The run was cancelled.");
    } catch (const std::exception& failure) {
      checks_.stop(Reason::runner_failure, fmt::format("Proofgate itself failed: {}", failure.what()));
    }
    close_sandbox();
    checks_.conclude(result_.report);
    result_.report.completed_at = base::format_time(base::now());
    result_.report.duration_ms =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start).count();
    return std::move(result_);
  }

 private:
  void read_commit() {
    checks_.start(CheckId::repository);
    const evidence::Subject& subject = assignment_.subject;
    const std::string& own_hash = assignment_.tests_from ? tests_from_skill_hash() : skill_hash();
    if (subject.skill_hash != own_hash) {
      throw Inconclusive(Reason::skill_hash_mismatch, "The skill {} has the hash {} here; inspect the commit again.",
                         k_skill_name, own_hash);
    }
    note_control(Control::command_allowlist, std::nullopt);
    const auto repository = host_.open(assignment_.location, deadline_);
    tree_.emplace(repository->open({subject.commit, subject.ref}, deadline_));
    result_.observations.test_suite = find_test_suite(*tree_);
    project_ = detect_project(*tree_);
    if (assignment_.tests_from)
      borrow_tests(repository->open(source::commit_revision(assignment_.tests_from->commit), deadline_));
    checks_.end(Outcome::passed,
                fmt::format("{} files, {}", tree_->entries().size(), base::format_bytes(tree_->total_bytes())));
  }

  void borrow_tests(source::Tree other) {
    // They say what this run sets aside, and whether the runner is still the same.
    result_.observations.findings =
        evidence::weakenings(find_test_suite(other), result_.observations.test_suite.value());
    TestGraft graft = project_->take_tests_from(other);
    borrowed_.emplace(BorrowedTests{std::move(other), std::move(graft)});
  }

  void prepare_sandbox() {
    checks_.start(CheckId::sandbox);
    const std::string limits = probe_sandbox(host_, deadline_);
    const Runtime runtime = project_->provide_runtime(context_);
    if (const auto& required = assignment_.required_runtime_digest; required && *required != runtime.digest) {
      throw RuntimeMismatch(fmt::format("The runtime for this commit is {}, not {}.", runtime.digest, *required));
    }
    result_.report.runtime_digest = runtime.digest;
    result_.observations.conditions.runtime = runtime.description;
    result_.observations.conditions.limits = limits_in_force(host_.limits, time_limit_, limits);
    checks_.end(Outcome::passed, fmt::format("{}\nNo network; {}", runtime.description, limits));
  }

  bool install() {
    checks_.start(CheckId::install);
    Installation installation = project_->provide_dependencies();
    result_.observations.conditions.dependencies = std::move(installation.dependencies);
    if (borrowed_) add_graft_files(borrowed_->graft, installation.checkout, installation.layout);
    add_checkout_files(installation.checkout, installation.layout);
    sandbox_.emplace(installation.layout, host_.limits);
    check_out(*tree_, *sandbox_, deadline_);
    if (borrowed_) graft_tests(borrowed_->tree, borrowed_->graft.removed, *sandbox_, deadline_);
    build_output_.emplace(sandbox_->work_folder(), *project_);

    run_dependency_scripts();
    const PhaseResult lifecycle = run_phase(Phase::lifecycle);
    checks_.end(lifecycle.failed() ? Outcome::failed : Outcome::passed,
                lifecycle.failed() ? lifecycle.summary : installation.description, lifecycle.exit_code.value_or(0));
    return !lifecycle.failed();
  }

  bool build() {
    checks_.start(CheckId::build);
    const PhaseResult build = run_phase(Phase::build);
    if (build.exit_code) note_control(Control::build_network_disabled, "build");
    if (!build.failed()) changes_ = build_output_->changes(deadline_);
    for (const auto& [path, hash] : changes_.written) result_.observations.build_output[base::printable(path)] = hash;
    if (build.exit_code == 0 || !result_.observations.build_output.empty()) {
      result_.report.artifacts.push_back({"build-output", signing::canonical_hash(result_.observations.build_output)});
    }
    checks_.end(build.outcome(), build.exit_code ? build.summary : "The project has no build script.", build.exit_code);
    has_built_ = build.exit_code.has_value();
    return !build.failed();
  }

  bool test() {
    checks_.start(CheckId::test);
    if (borrowed_) {
      graft_tests(borrowed_->tree, files_to_undo(changes_, *project_, *tree_, borrowed_->graft), *sandbox_, deadline_);
    } else {
      note_meddling(changes_, *project_, *tree_, result_.observations);
    }
    const PhaseResult test = run_phase(Phase::test);
    if (!test.exit_code && !has_built_) {
      throw Inconclusive(Reason::indeterminate_skill_result,
                         "The project has neither a build nor a test script, so nothing was checked; add one.");
    }
    if (test.exit_code) note_control(Control::test_network_disabled, "test");
    checks_.end(test.outcome(), test.exit_code ? test.summary : "The project has no test script.", test.exit_code);

    checks_.start(CheckId::tests_counted);
    const auto& counts = result_.observations.tests;
    const bool any_passed = counts && counts->passed > 0;
    if (!any_passed && !test.failed()) result_.observations.note(FindingCode::no_tests_ran);
    checks_.end(any_passed ? Outcome::passed : Outcome::skipped, counts ? counts->text() : "No test could be counted.");
    return !test.failed();
  }

  // The one place where what a script printed bears on a verdict, and it can only withhold a PASS.
  void require_all_tests() {
    checks_.start(CheckId::tests_from);
    const auto& [commit, known_count] = assignment_.tests_from.value();
    const std::int64_t expected = known_count ? *known_count : count_tests_of(commit);
    const std::int64_t passed = result_.observations.tests.value_or(evidence::TestCounts{}).passed;
    const std::string counts = fmt::format("{} passed here, and {} ran at {}", passed, expected, commit.substr(0, 12));
    if (passed < expected) {
      throw Inconclusive(
          Reason::fewer_tests,
          "Tests are missing: {}. Look for code that skips them, ends them early or hides their failure.", counts);
    }
    checks_.end(Outcome::passed, counts);
  }

  std::int64_t count_tests_of(const std::string& commit) {
    close_sandbox();
    transcript_.note(fmt::format("Running {} to count its tests", commit.substr(0, 12)));
    Observer nobody;
    const evidence::Subject subject{assignment_.subject.repository_url, commit, source::commit_revision(commit).ref,
                                    skill_hash()};
    const evidence::Report report =
        verify({assignment_.run_id, subject, assignment_.location}, host_, nobody, deadline_).report;
    deadline_.check();
    if (const auto reason = base::enum_named<Reason>(report.reason_code.value_or(""))) {
      throw Inconclusive(*reason, "The tests passed, but {} cannot be run to count its own: {}", commit.substr(0, 12),
                         report.deciding_check()->summary);
    }
    return evidence::tests_to_pass(report).value_or(0);
  }

  void close_sandbox() {
    if (!sandbox_) return;
    for (const std::string& name : sandbox_->names_looked_up())
      result_.observations.note(FindingCode::network_attempted, name);
    sandbox_.reset();
  }

  void run_dependency_scripts() {
    std::optional<std::string> failed_folder;
    for (const Script& script : project_->scripts(Phase::dependency_scripts)) {
      if (script.job.folder == failed_folder || run_script(script, Phase::dependency_scripts) == 0) continue;
      failed_folder = script.job.folder;
      result_.observations.note(FindingCode::dependency_script_failed, script.package);
    }
  }

  // Stops at the first script that fails.
  PhaseResult run_phase(Phase phase) {
    PhaseResult result;
    for (const Script& script : project_->scripts(phase)) {
      result.exit_code = run_script(script, phase);
      if (result.failed()) result.summary.clear();
      if (!script.title.empty()) result.summary += fmt::format("> {}\n", base::head(script.title, 300));
      if (result.failed()) break;
    }
    result.summary = std::string(base::head(result.summary, 600));
    result.summary += transcript_.tail(evidence::k_max_summary_units - base::utf16_length(result.summary));
    return result;
  }

  int run_script(const Script& script, Phase phase) {
    if (!script.title.empty()) transcript_.note("> " + script.title);
    const auto reader = project_->output_reader(result_.observations);
    const int exit_code = transcript_.record(*sandbox_, script.job, *reader, deadline_);
    if (is_killed_exit(exit_code)) deadline_.sleep(std::chrono::seconds(1));
    if (exit_code == 0 || phase != Phase::test) result_.observations.failed_tests.clear();
    if (exit_code != 0) project_->require_tools_of(script);
    if (const auto counts = reader->test_counts(); counts && phase == Phase::test) {
      const auto sum = result_.observations.tests.value_or(evidence::TestCounts{});
      result_.observations.tests = {sum.passed + counts->passed, sum.failed + counts->failed,
                                    sum.skipped + counts->skipped};
    }
    return exit_code;
  }

  void note_control(Control control, std::optional<std::string> check_id) {
    result_.report.controls.push_back({control, evidence::ControlStatus::enforced, std::move(check_id)});
  }

  const Assignment& assignment_;
  const Host& host_;
  const base::Deadline& deadline_;
  std::chrono::seconds time_limit_ = std::chrono::ceil<std::chrono::seconds>(deadline_.remaining());
  Checklist checks_;
  Transcript transcript_;
  supply::Context context_;
  Verification result_;
  std::optional<source::Tree> tree_;
  std::unique_ptr<Project> project_;
  std::optional<sandbox::Sandbox> sandbox_;
  std::optional<BuildOutputWatch> build_output_;
  WorkChanges changes_;
  std::optional<BorrowedTests> borrowed_;
  bool has_built_ = false;
};

}  // namespace

bool is_killed_exit(std::int64_t exit_code) { return exit_code == 128 + SIGTERM || exit_code == 128 + SIGKILL; }

Verification verify(const Assignment& assignment, const Host& host, Observer& observer,
                    const base::Deadline& deadline) {
  return Run(assignment, host, observer, deadline).execute();
}

Runtime runtime_for(const source::Tree& tree, const Host& host, const base::Deadline& deadline) {
  const supply::Context context{host.cache, host.limits, host.secrets, deadline, [](auto) {}, [](const auto&) {}};
  return detect_project(tree)->provide_runtime(context);
}

std::string probe_sandbox(const Host& host, const base::Deadline& deadline) {
  sandbox::Sandbox sandbox({.secrets = host.secrets}, host.limits);
  if (const auto probe = run_captured(sandbox, {{"/bin/true"}}, deadline); probe.exit_code != 0) {
    throw Inconclusive(Reason::sandbox_unavailable, "No program starts in the sandbox: {}", probe.output);
  }
  return sandbox.describe_limits();
}

}  // namespace proofgate::runner
