#include "cli/run_text.hpp"

#include "base/text.hpp"
#include "cli/output.hpp"

namespace proofgate::cli {
namespace {

using evidence::Verdict;

std::string why_it_passed(const evidence::Report& report) {
  const auto ran = [&](const char* id) {
    const evidence::Check* check = report.find_check(id);
    return check != nullptr && check->outcome == evidence::Outcome::passed;
  };
  if (ran("test") && evidence::tests_from(report)) return "It passed the other commit's tests, with no network.";
  if (ran("build") && ran("test")) return "It installed, built and passed its tests, with no network.";
  return ran("test") ? "It installed and passed its tests, with no network. It has no build script."
                     : "It installed and built, with no network. It has no test script.";
}

void add_reason(const evidence::Report& report, Text& text) {
  const evidence::Check* deciding = report.deciding_check();
  if (report.verdict == Verdict::pass) {
    text.field("Why", why_it_passed(report));
  } else if (report.verdict == Verdict::fail) {
    const bool is_borrowed = deciding->id == "test" && evidence::tests_from(report);
    text.field("Why",
               fmt::format("The {} {} script exited with code {}.", is_borrowed ? "other commit's" : "commit's own",
                           deciding->id, deciding->exit_code.value_or(1)));
  } else {
    text.field("Why", fmt::format("{}: {}", report.reason_code.value_or(""), base::trim(deciding->summary)));
  }
}

}  // namespace

std::string describe_subject(const evidence::Subject& subject) {
  const std::string ref = fmt::format(" ({} {})", base::name_of(subject.ref.type), subject.ref.value);
  return fmt::format("{} at {}{}", subject.repository_url, subject.commit.substr(0, 12),
                     subject.ref.type == evidence::RefType::commit ? "" : ref);
}

void add_projects(std::span<const evidence::SignedProject> projects, Text& text) {
  for (const evidence::SignedProject& project : projects) {
    const bool has_ended = project.was_run() && project.outcome != evidence::Outcome::pending;
    text.field("Project",
               fmt::format("{}{}{}{}", project.text(), project.note.empty() ? "" : ": ",
                           has_ended ? fmt::format("{}. ", base::name_of(project.outcome)) : "", project.note));
  }
}

std::string_view state_of(const store::Run& run) {
  return run.is_final() ? base::name_of(*run.verdict()) : base::name_of(run.status);
}

void print_run_result(const store::Run& run) {
  Text text;
  const auto& report = run.report;
  if (run.verdict() == Verdict::fail) {
    text.line();
    for (const auto line : base::split(base::trim(report->deciding_check()->summary), '\n'))
      text.add("  | ", Tone::faint).line(line);
  }
  text.line()
      .add(state_of(run), tone_of(exit_code_for(state_of(run))))
      .line("  " + describe_subject(run.request.subject));
  if (run.system_error) text.field("Why", fmt::format("{}: {}", run.system_error->code, run.system_error->message));
  if (report) add_reason(*report, text);
  if (report) add_projects(evidence::signed_projects(*report), text);
  if (run.observations.tests) text.field("Tests", run.observations.tests->text());
  if (const auto& commit = run.request.tests_from) {
    text.field("",
               fmt::format("The tests, their script and their configuration are those of {}.", commit->substr(0, 12)));
  }
  for (const evidence::Finding& finding : run.observations.findings) {
    text.field("Finding", fmt::format("{}: {}", base::name_of(finding.code), finding.message()));
  }
  if (const auto* sandbox = report ? report->find_check("sandbox") : nullptr;
      sandbox != nullptr && sandbox->summary.contains("not enforced")) {
    text.field("Limits", base::cut(sandbox->summary, "No network; ").second);
  }
  text.field(report ? "Receipt" : "Run", run.id);
  if (run.verdict() != Verdict::pass) text.field("Log", "proofgate logs " + run.id.substr(0, 8));
  text.print();
}

}  // namespace proofgate::cli
