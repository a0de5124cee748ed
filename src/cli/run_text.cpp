#include "cli/run_text.hpp"

#include "base/text.hpp"
#include "cli/output.hpp"
#include "source/snapshots.hpp"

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
  if (evidence::standing_verdict(report) != report.verdict) {
    text.field("Why", "Its scripts exited 0, but tests failed, so this PASS counts for nothing. Verify it again.");
  } else if (report.verdict == Verdict::pass) {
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

void add_quoted(std::string_view lines, Text& text) {
  for (const auto line : base::split(base::trim(lines), '\n')) text.add("  | ", Tone::faint).line(line);
}

void add_failures(const store::Run& run, Text& text) {
  const auto& failures = run.observations.failures;
  for (const evidence::TestFailure& test : failures) add_failed_test("Failed", test, test.message, text);
  const std::int64_t more = run.observations.tests.value_or(evidence::TestCounts{}).failed - std::ssize(failures);
  if (more > 0 && run.observations.test_source == evidence::TestSource::report)
    text.line().line(fmt::format("  And {} more: proofgate export {} --as junit", more, run.id.substr(0, 8)));
}

std::string counts_text(const evidence::Observations& observations) {
  const bool is_from_text = observations.test_source == evidence::TestSource::text;
  const bool is_mixed = observations.test_source == evidence::TestSource::mixed;
  if (!is_from_text && !is_mixed) return observations.tests->text();
  return fmt::format("{} ({}read from the output, for want of a report)", observations.tests->text(),
                     is_mixed ? "partly " : "");
}

}  // namespace

std::string describe_subject(const evidence::Subject& subject) {
  if (subject.ref.value == source::k_working_tree)
    return fmt::format("{}, the working tree as {}", subject.repository_url, subject.commit.substr(0, 12));
  const std::string ref = fmt::format(" ({})", subject.ref.text());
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

void add_failed_test(std::string_view label, const evidence::TestFailure& test, std::string_view message, Text& text) {
  text.line()
      .add(fmt::format("  {}  ", label), Tone::bad)
      .add(test.name)
      .line(test.file.empty() || test.file == test.name ? "" : "  " + test.file, Tone::faint);
  if (!message.empty()) add_quoted(message, text);
}

std::string_view state_of(const store::Run& run) {
  return run.is_final() ? base::name_of(*run.verdict()) : base::name_of(run.status);
}

Text failures_text(const store::Run& run) {
  Text text;
  const auto has_message = [](const evidence::TestFailure& failure) { return !failure.message.empty(); };
  if (run.verdict() == Verdict::fail && std::ranges::none_of(run.observations.failures, has_message))
    add_quoted(run.report->deciding_check()->summary, text.line());
  add_failures(run, text);
  return text;
}

Text verdict_text(const store::Run& run) {
  Text text;
  const auto& report = run.report;
  text.add(state_of(run), tone_of(app::standing_of(run))).line("  " + describe_subject(run.request.subject));
  if (run.system_error) text.field("Why", fmt::format("{}: {}", run.system_error->code, run.system_error->message));
  if (report) add_reason(*report, text);
  if (report) add_projects(evidence::signed_projects(*report), text);
  if (run.observations.tests) text.field("Tests", counts_text(run.observations));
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
  return text;
}

void print_run_result(const store::Run& run) {
  failures_text(run).line().print();
  verdict_text(run).print();
}

}  // namespace proofgate::cli
