#include <ranges>

#include "app/runs/run_archive.hpp"
#include "app/runs/run_changes.hpp"
#include "app/runs/run_lookup.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_text.hpp"

namespace proofgate::cli {
namespace {

using evidence::Change;

// The start of an id or of a hash selects its run by id.
evidence::Selector selector_of(const std::string& given, const store::Run& run) {
  const std::string hash = base::ascii_lower(base::trim(given));
  return evidence::selector_for(hash.size() == 64 ? hash : run.id);
}

std::string_view outcome_or_dash(std::optional<evidence::Outcome> outcome) {
  return outcome ? base::name_of(*outcome) : "-";
}

Tone tone_of_change(Change change) {
  if (change == Change::unchanged) return Tone::faint;
  if (change == Change::resolved) return Tone::good;
  return change == Change::newly_bad ? Tone::bad : Tone::doubtful;
}

void add_side(const char* label, const store::Run& run, Text& text) {
  text.field(label,
             fmt::format("{}  {}  run {}", state_of(run), describe_subject(run.request.subject), run.id.substr(0, 8)));
  if (run.observations.tests) text.field("", run.observations.tests->text());
}

void add_changes(const evidence::Comparison& comparison, Text& text) {
  text.line();
  for (const evidence::CheckChange& check : comparison.checks) {
    text.add(fmt::format("  {:<9}", base::name_of(check.change())), tone_of_change(check.change()))
        .line(fmt::format(" {:<13} {} -> {}", check.check_id, outcome_or_dash(check.baseline),
                          outcome_or_dash(check.candidate)));
  }
  std::vector<std::string_view> labels;
  std::ranges::transform(comparison.drift, std::back_inserter(labels), base::name_of<evidence::Drift>);
  text.line().field("Drift", labels.empty() ? "none" : fmt::format("{}", fmt::join(labels, ", ")));
}

void add_failures(const char* label, const std::vector<evidence::Failure>& failures, Text& text) {
  constexpr std::size_t k_shown = 10;
  for (const evidence::Failure& failure : failures | std::views::take(k_shown)) {
    text.field("Failure", fmt::format("{}: {}", label, failure.test.value_or("the check " + failure.check)));
  }
  if (failures.size() > k_shown) text.field("", fmt::format("and {} more", failures.size() - k_shown));
}

void add_failures_and_findings(const evidence::RunChanges& changes, Text& text) {
  add_failures("new", changes.newly_failed, text);
  add_failures("there before", changes.failed_before, text);
  add_failures("gone", changes.no_longer_failed, text);
  for (const evidence::Finding& finding : changes.findings) {
    text.field("Finding", fmt::format("{}: {}", base::name_of(finding.code), finding.message()));
  }
  if (!changes.tests_compared) {
    text.field("Note", "Test files were not compared: a run has no record of them. Verify its commit again here.");
  }
}

ExitCode compare_runs(const Arguments& arguments) {
  app::Application application;
  const std::string first = *arguments.value("BASELINE");
  const std::string second = *arguments.value("CANDIDATE");
  const store::Run baseline = app::require_run(application, first);
  const store::Run candidate = app::require_run(application, second);

  const evidence::RunChanges changes = app::changes_between(baseline, candidate);
  Json json = arguments.has("--details") ? evidence::run_changes_json(changes)
                                         : Json{{"findings", evidence::finding_codes_json(changes.findings)}};
  json["comparison"] = nullptr;
  Text text;
  if (changes.has_regressed()) json["regressed"] = true;
  const app::RunArchive archive(application.store().runs(), app::Caller::local());
  if (baseline.report && candidate.report) {
    const app::ChangeSummary summary = app::summary_of_changes(archive, baseline, candidate);
    text.add(summary.word, tone_of(summary.tone)).line("  " + summary.headline);
  }
  add_side("Baseline", baseline, text);
  add_side("Candidate", candidate, text);
  try {
    const auto comparison = archive.compare(selector_of(first, baseline), selector_of(second, candidate));
    json["comparison"] = evidence::comparison_json(comparison);
    add_changes(comparison, text);
  } catch (const evidence::IncompatibleEvidence& error) {
    json["reasonCodes"] = error.reason_codes();
    text.line().line("INCOMPATIBLE", Tone::doubtful).field("Why", error.what());
  }
  add_failures_and_findings(changes, text);
  print_either(arguments, json, text);
  return json.at("comparison").is_null() ? ExitCode::undecided : ExitCode::success;
}

}  // namespace

std::vector<Command> compare_commands() {
  return {{"compare",
           "Say what changed between two runs",
           {{"BASELINE", "The earlier run: an id or a receipt's hash, or the start of either",
             Option::Takes::required_value},
            {"CANDIDATE", "The later run", Option::Takes::required_value},
            {"--details", "With --json: add each finding's files, and the failures", Option::Takes::nothing}},
           compare_runs}};
}

}  // namespace proofgate::cli
