#include "runner/project_run.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "runner/checkout.hpp"
#include "runner/going_on.hpp"
#include "runner/meddling.hpp"
#include "runner/plan.hpp"
#include "runner/sample_variables.hpp"
#include "runner/verification.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::runner {
namespace {

using ecosystems::Phase;
using ecosystems::Script;
using evidence::Control;
using evidence::FindingCode;
using evidence::Outcome;

// It takes the place of an earlier project's, which it covers too.
void sign_artifact(const std::string& id, std::string hash, evidence::Report& report) {
  std::erase_if(report.artifacts, [&](const evidence::Artifact& artifact) { return artifact.id == id; });
  report.artifacts.push_back({id, std::move(hash)});
}

void add_dependencies(evidence::Dependencies added, const RunRecord& record) {
  evidence::Conditions& conditions = record.observations.conditions;
  if (!added.is_pinned) record.observations.note(FindingCode::dependencies_unpinned, added.lockfile);
  if (auto& earlier = conditions.dependencies) {
    added.lockfile = fmt::format("{}, {}", earlier->lockfile, added.lockfile);
    added.lockfile_sha256 = base::sha256_hex(earlier->lockfile_sha256 + added.lockfile_sha256);
    added.packages.merge(earlier->packages);
    added.downloads.merge(earlier->downloads);
    added.commits.merge(earlier->commits);
    added.is_pinned = added.is_pinned && earlier->is_pinned;
  }
  if (!added.downloads.empty()) sign_artifact("downloads", signing::canonical_hash(added.downloads), record.report);
  if (!added.commits.empty()) sign_artifact("git-dependencies", signing::canonical_hash(added.commits), record.report);
  if (!added.is_pinned) sign_artifact("unpinned-dependencies", signing::canonical_hash(added.packages), record.report);
  conditions.dependencies = std::move(added);
}

}  // namespace

Outcome ProjectRun::PhaseResult::outcome() const {
  if (!exit_code) return Outcome::skipped;
  return failed() ? Outcome::failed : Outcome::passed;
}

ProjectRun::~ProjectRun() {
  if (!sandbox_) return;
  for (const std::string& name : sandbox_->names_looked_up())
    record_.observations.note(FindingCode::network_attempted, name);
}

bool ProjectRun::install() {
  record_.checks.start(CheckId::install);
  for (const evidence::Finding& finding : project_.findings()) record_.observations.note(finding);
  ecosystems::Installation installation = project_.provide_dependencies();
  if (installation.dependencies) {
    browser_ = supply::Browser(installation.dependencies->packages);
    add_dependencies(std::move(*installation.dependencies), record_);
  }
  browser_.add_to(installation.layout);
  services_.add_to(installation.layout);
  if (borrowed_ != nullptr)
    add_graft_files(borrowed_->graft, borrowed_->tree, installation.checkout, installation.layout);
  add_checkout_files(installation.checkout, tree_, installation.layout);
  sandbox_.emplace(installation.layout, context_.limits);
  check_out(tree_, *sandbox_, context_.deadline);
  if (borrowed_ != nullptr) graft_tests(borrowed_->tree, borrowed_->graft.removed, *sandbox_, context_.deadline);
  build_output_.emplace(sandbox_->work_folder(), project_);

  browser_.link_builds(*sandbox_, context_.deadline);
  run_dependency_scripts();
  const PhaseResult lifecycle = run_phase(Phase::lifecycle);
  record_.checks.end(lifecycle.failed() ? Outcome::failed : Outcome::passed,
                     lifecycle.failed() ? lifecycle.summary : installation.description,
                     lifecycle.exit_code.value_or(0));
  return !lifecycle.failed();
}

bool ProjectRun::build() {
  record_.checks.start(CheckId::build);
  const PhaseResult build = run_phase(Phase::build);
  if (build.exit_code) note_control(Control::build_network_disabled, "build");
  if (!build.failed()) changes_ = build_output_->changes(context_.deadline);
  for (const auto& [path, hash] : changes_.written) record_.observations.build_output[base::printable(path)] = hash;
  if (build.exit_code == 0 || !record_.observations.build_output.empty())
    sign_artifact("build-output", signing::canonical_hash(record_.observations.build_output), record_.report);
  record_.checks.end(build.outcome(), build.exit_code ? build.summary : "The project has no build script.",
                     build.exit_code);
  has_built_ = build.exit_code.has_value();
  return !build.failed();
}

bool ProjectRun::test() {
  record_.checks.start(CheckId::test);
  if (borrowed_ != nullptr) {
    graft_tests(borrowed_->tree, files_to_undo(changes_, project_, tree_, borrowed_->graft), *sandbox_,
                context_.deadline);
  } else {
    note_meddling(changes_, project_, tree_, record_.observations);
  }
  browser_.link_builds(*sandbox_, context_.deadline);
  const auto& counts = record_.observations.tests;
  const std::int64_t failed_before = counts ? counts->failed : 0;
  const PhaseResult test = run_phase(Phase::test);
  record_.tally.describe(record_.observations);
  if (test.failed()) note_unset_variables(tree_, test.job, test.summary, record_.observations);
  if (!test.exit_code && !has_built_) throw_no_scripts();
  if (test.exit_code) note_control(Control::test_network_disabled, "test");
  const std::int64_t ignored = counts && !test.failed() ? counts->failed - failed_before : 0;
  if (ignored > 0) {
    record_.checks.stop(evidence::Reason::failed_tests_ignored, ignored_failures_text(ignored, record_.observations),
                        test.exit_code);
  } else {
    record_.checks.end(test.outcome(), test.exit_code ? test.summary : "The project has no test script.",
                       test.exit_code);
  }

  record_.checks.start(CheckId::tests_counted);
  const bool any_passed = counts && counts->passed > 0;
  record_.checks.end(any_passed ? Outcome::passed : Outcome::skipped,
                     counts ? counts->text() : "No test could be counted.");
  return !test.failed() && ignored == 0;
}

std::vector<Script> ProjectRun::scripts_of(Phase phase) const {
  std::vector<Script> scripts = project_.scripts(phase);
  for (Script& script : scripts) {
    script.job.environment.merge(services_.variables());
    script.job.environment.merge(browser_.variables());
  }
  return scripts;
}

void ProjectRun::run_dependency_scripts() {
  const sandbox::Sandbox::Stage stage(*sandbox_);
  std::optional<std::string> failed_folder;
  for (const Script& script : scripts_of(Phase::dependency_scripts)) {
    if (script.job.folder == failed_folder || run_script(script, Phase::dependency_scripts) == 0) continue;
    failed_folder = script.job.folder;
    record_.observations.note(FindingCode::dependency_script_failed, script.package);
  }
}

ProjectRun::PhaseResult ProjectRun::run_phase(Phase phase) {
  const sandbox::Sandbox::Stage stage(*sandbox_);
  std::vector<Script> scripts = scripts_of(phase);
  const bool has_services = phase >= Phase::build && !scripts.empty();
  if (has_services) services_.start(*sandbox_);
  PhaseResult result;
  const bool goes_on = tests_go_on_ && phase == Phase::test;
  std::string output;
  for (Script& script : scripts) {
    if (goes_on) script.job = going_on_after_failures(std::move(script.job));
    const int exit_code = run_script(script, phase);
    if (result.failed()) continue;
    result.exit_code = exit_code;
    result.job = script.job;
    output = record_.transcript.tail(evidence::k_max_summary_units);
    if (result.failed()) result.summary.clear();
    if (!script.title.empty()) result.summary += fmt::format("> {}\n", base::head(script.title, 300));
    if (result.failed() && !goes_on) break;
  }
  if (result.failed()) require_browser();
  if (has_services && phase != Phase::test) services_.stop(*sandbox_);
  result.summary = std::string(base::head(result.summary, 600));
  result.summary += base::tail(output, evidence::k_max_summary_units - base::utf16_length(result.summary));
  return result;
}

int ProjectRun::run_script(const Script& script, Phase phase) {
  if (!script.title.empty()) record_.transcript.note("> " + script.title);
  const auto reader = project_.output_reader(record_.observations);
  const int exit_code = phase == Phase::test
                            ? record_.tally.record(*sandbox_, script.job, project_, *reader, context_.deadline)
                            : record_.transcript.record(*sandbox_, script.job, *reader, context_.deadline);
  if (is_killed_exit(exit_code)) context_.deadline.sleep(std::chrono::seconds(1));
  if (exit_code != 0) project_.require_tools_of(script, exit_code);
  return exit_code;
}

void ProjectRun::require_browser() const {
  const auto asks_for_it = [](const evidence::Finding& finding) {
    return finding.code == FindingCode::browser_missing &&
           base::contains(finding.subjects, evidence::k_offered_browser);
  };
  if (!browser_.is_missing() || std::ranges::none_of(record_.observations.findings, asks_for_it)) return;
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                               "A script needs Chromium, which this machine lacks. {}", supply::k_chromium_remedy);
}

void ProjectRun::note_control(Control control, const char* check_id) {
  auto& controls = record_.report.controls;
  if (std::ranges::count(controls, control, &evidence::PlatformControl::control) == 0)
    controls.push_back({control, evidence::ControlStatus::enforced, check_id});
}

}  // namespace proofgate::runner
