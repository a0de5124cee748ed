#include "runner/verification.hpp"

#include <fmt/ranges.h>

#include <csignal>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/weakening.hpp"
#include "evidence/wire_types.hpp"
#include "runner/project_run.hpp"
#include "runner/whole_commit.hpp"
#include "source/refs.hpp"
#include "source/remote.hpp"
#include "supply/system.hpp"

namespace proofgate::runner {
namespace {

using evidence::FindingCode;
using evidence::Inconclusive;
using evidence::Outcome;
using evidence::Reason;

using Projects = std::vector<std::unique_ptr<ecosystems::Project>>;

ecosystems::Runtime provide_runtimes(const Plan& plan, const Projects& projects, const supply::Context& context) {
  std::vector<std::string> digests;
  std::vector<std::string> descriptions;
  for (std::size_t at = 0; at < projects.size(); ++at) {
    const std::string services = supply::Services(plan.to_run()[at].commands.services, context).description();
    auto [digest, description] = projects[at]->provide_runtime(context);
    if (!services.empty()) {
      digest = supply::runtime_digest(digest.append(services), context.cache);
      description += ", with " + services;
    }
    digests.push_back(std::move(digest));
    if (!base::contains(descriptions, description)) descriptions.push_back(std::move(description));
  }
  return {
      digests.size() == 1 ? digests.front() : "sha256:" + base::sha256_hex(fmt::format("{}", fmt::join(digests, " "))),
      fmt::format("{}", fmt::join(descriptions, "; "))};
}

std::string counts_since(const std::optional<evidence::TestCounts>& before,
                         const std::optional<evidence::TestCounts>& now) {
  if (before == now) return "No test could be counted.";
  const evidence::TestCounts start = before.value_or(evidence::TestCounts{});
  return evidence::TestCounts{now->passed - start.passed, now->failed - start.failed, now->skipped - start.skipped}
      .text();
}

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
                 [&observer](const supply::DownloadProgress& progress) { observer.on_download(progress); },
                 host.source.serving(assignment.location)},
        result_{{.run_id = assignment.run_id, .subject = assignment.subject}} {}

  Verification execute() {
    const auto start = std::chrono::steady_clock::now();
    try {
      read_commit();
      prepare_sandbox();
      if (run_projects() && other_tree_) require_all_tests();
    } catch (const RuntimeMismatch&) {
      throw;
    } catch (const Inconclusive& stop) {
      checks_.stop(stop.reason(), stop.what());
    } catch (const source::SilentHost& silence) {
      checks_.stop(Reason::timeout, silence.what());
    } catch (const base::TimedOut&) {
      checks_.stop(Reason::timeout, fmt::format("The run took more than {} s; raise limits.timeout_seconds.\n{}",
                                                time_limit_.count(), transcript_.tail(1500)));
    } catch (const base::Cancelled&) {
      checks_.stop(Reason::cancelled, "The run was cancelled.");
    } catch (const std::exception& failure) {
      checks_.stop(Reason::runner_failure, fmt::format("Proofgate itself failed: {}", failure.what()));
    }
    checks_.conclude(result_.report);
    if (assignment_.trial && result_.report.verdict != evidence::Verdict::pass)
      result_.report.artifacts.push_back(evidence::trial_artifact(*assignment_.trial));
    result_.test_results = tally_.seal(result_.report);
    result_.report.completed_at = base::format_time(base::now());
    sign_projects();
    result_.report.duration_ms =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start).count();
    return std::move(result_);
  }

 private:
  void read_commit() {
    checks_.start(CheckId::repository);
    const evidence::Subject& subject = assignment_.subject;
    if (!host_.catalog.may_serve(subject.skill)) {
      throw Inconclusive(Reason::skill_hash_mismatch, "The skill {} has another hash here; inspect the commit again.",
                         subject.skill.text());
    }
    result_.report.controls.push_back({evidence::Control::command_allowlist, evidence::ControlStatus::enforced});
    const auto repository = host_.open(assignment_.location, deadline_);
    tree_.emplace(repository->open({subject.commit, subject.ref}, deadline_));
    result_.observations.was_tip =
        evidence::is_github_url(subject.repository_url) && repository->is_tip({subject.commit, subject.ref}, deadline_);
    if (assignment_.tests_from) {
      other_tree_.emplace(repository->open(tests_revision(), deadline_));
      if (const auto& refusal = other_tree_->refusal())
        throw Inconclusive(refusal->reason(), "In the commit that the tests come from: {}", refusal->what());
    }
    plan_.emplace(host_.catalog, *tree_, assignment_.location.project, other_tree_ ? &*other_tree_ : nullptr,
                  assignment_.trial && assignment_.trial->takes_build);
    if (const evidence::Skill needed = plan_->skill(); host_.catalog.current(subject.skill) != needed) {
      throw Inconclusive(Reason::skill_hash_mismatch,
                         "The commit needs the skill {} with the hash {}; inspect it again, under contract version {}.",
                         needed.text(), needed.hash, needed.contract_version());
    }
    signed_ = plan_->projects();
    if (!plan_->recipe().empty()) result_.report.artifacts.push_back({"recipe", recipe_hash(plan_->recipe())});
    result_.observations.test_suite = suite_of(*tree_);
    projects_ = plan_->open();
    for (const auto& project : projects_) {
      if (assignment_.trial) project->prepare_trial(*assignment_.trial);
    }
    if (other_tree_) borrow_tests();
    checks_.end(Outcome::passed, describe_commit(*tree_));
  }

  source::Revision tests_revision() const {
    return source::commit_revision(assignment_.tests_from->commit, assignment_.tests_from->ref);
  }

  evidence::TestSuite suite_of(const source::Tree& tree) const {
    return find_test_suite(tree, other_tree_ ? read_recipe(tree) : plan_->recipe(), plan_->to_run());
  }

  void borrow_tests() {
    // They say what this run sets aside, and whether the runner is still the same.
    result_.observations.findings =
        evidence::weakenings(suite_of(*other_tree_), result_.observations.test_suite.value());
    for (std::size_t at = 0; at < projects_.size(); ++at)
      borrowed_.push_back(
          {*other_tree_, projects_[at]->take_tests_from(other_tree_->below(plan_->to_run()[at].folder))});
  }

  void prepare_sandbox() {
    checks_.start(CheckId::sandbox);
    const std::string limits = probe_sandbox(host_, deadline_);
    const ecosystems::Runtime runtime = provide_runtimes(*plan_, projects_, context_);
    if (const auto& required = assignment_.required_runtime_digest; required && *required != runtime.digest) {
      throw RuntimeMismatch(fmt::format("The runtime for this commit is {}, not {}.", runtime.digest, *required));
    }
    result_.report.runtime_digest = runtime.digest;
    result_.observations.conditions.runtime = runtime.description;
    result_.observations.conditions.limits = limits_in_force(host_.limits, time_limit_, limits);
    checks_.end(Outcome::passed, fmt::format("{}\nNo network; {}", runtime.description, limits));
  }

  // A project that fails does not keep the others from running.
  bool run_projects() {
    evidence::Observations& observations = result_.observations;
    bool all_passed = true;
    for (std::size_t at = 0; at < projects_.size(); ++at) {
      evidence::SignedProject& project = signed_.at(at);
      if (projects_.size() > 1) {
        checks_.begin_project(project.folder);
        tally_.begin_project(at);
        transcript_.note("Project: " + project.text());
      }
      const auto counts_before = observations.tests;
      const bool passed = ProjectRun(*projects_[at], plan_->to_run()[at].commands.services, *tree_,
                                     other_tree_ ? &borrowed_[at] : nullptr, context_,
                                     {checks_, transcript_, tally_, result_.report, observations})
                              .execute(assignment_.trial.has_value());
      project.outcome = checks_.project_outcome();
      project.note = counts_since(counts_before, observations.tests);
      all_passed = all_passed && passed;
    }
    if (all_passed && observations.tests.value_or(evidence::TestCounts{}).passed == 0)
      observations.note(FindingCode::no_tests_ran);
    return all_passed;
  }

  void sign_projects() {
    if (!plan_ || plan_->is_lone_project()) return;
    for (evidence::SignedProject& project : signed_) {
      if (!project.was_run()) result_.observations.note(FindingCode::projects_not_run, project.text());
      if (project.outcome == Outcome::pending)
        project = {project.kind, project.folder, Outcome::inconclusive, "The run stopped before it had a result."};
    }
    evidence::add_projects(signed_, result_.report);
  }

  void require_all_tests() {
    checks_.start(CheckId::tests_from);
    if (assignment_.trial && assignment_.trial->is_partial())
      throw Inconclusive(Reason::partial_run, "Nothing failed, but this run is only a part of a proof.");
    const auto& [commit, known_count, ref] = assignment_.tests_from.value();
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
    transcript_.note(fmt::format("Running {} to count its tests", commit.substr(0, 12)));
    Observer nobody;
    const evidence::Subject subject{assignment_.subject.repository_url, commit, tests_revision().ref,
                                    Plan(host_.catalog, *other_tree_, assignment_.location.project).skill()};
    const evidence::Report report =
        verify({assignment_.run_id, subject, assignment_.location}, host_, nobody, deadline_).report;
    deadline_.check();
    if (const auto reason = base::enum_named<Reason>(report.reason_code.value_or(""));
        reason && reason != Reason::failed_tests_ignored) {
      throw Inconclusive(*reason, "The tests passed, but {} cannot be run to count its own: {}", commit.substr(0, 12),
                         report.deciding_check()->summary);
    }
    return evidence::tests_to_pass(report).value_or(0);
  }

  const Assignment& assignment_;
  const Host& host_;
  const base::Deadline& deadline_;
  std::chrono::seconds time_limit_ = std::chrono::ceil<std::chrono::seconds>(deadline_.remaining());
  Checklist checks_;
  Transcript transcript_;
  TestTally tally_{transcript_};
  supply::Context context_;
  Verification result_;
  std::optional<source::Tree> tree_;
  // The commit that the tests come from.
  std::optional<source::Tree> other_tree_;
  std::optional<Plan> plan_;
  // These three follow the plan's order.
  Projects projects_;
  std::vector<BorrowedTests> borrowed_;
  std::vector<evidence::SignedProject> signed_;
};

}  // namespace

bool is_killed_exit(std::int64_t exit_code) { return exit_code == 128 + SIGTERM || exit_code == 128 + SIGKILL; }

Verification verify(const Assignment& assignment, const Host& host, Observer& observer,
                    const base::Deadline& deadline) {
  return Run(assignment, host, observer, deadline).execute();
}

ecosystems::Runtime runtime_for(const Plan& plan, const Host& host, const base::Deadline& deadline) {
  const supply::Context context{host.cache, host.limits, host.secrets, deadline, [](auto) {}, [](const auto&) {}};
  return provide_runtimes(plan, plan.open(), context);
}

std::string probe_sandbox(const Host& host, const base::Deadline& deadline) {
  sandbox::Sandbox sandbox({.secrets = host.secrets}, host.limits);
  if (const auto probe = run_captured(sandbox, {{"/bin/true"}}, deadline); probe.exit_code != 0) {
    throw Inconclusive(Reason::sandbox_unavailable, "No program starts in the sandbox: {}", probe.output);
  }
  return sandbox.describe_limits();
}

}  // namespace proofgate::runner
