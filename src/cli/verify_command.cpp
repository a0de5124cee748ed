#include "app/inspection.hpp"
#include "app/run_execution.hpp"
#include "app/run_json.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/run_text.hpp"

namespace proofgate::cli {
namespace {

void warn_of_uncommitted_changes(const app::Target& target) {
  if (!target.has_uncommitted_changes) return;
  Text(stderr)
      .add("Note:", Tone::doubtful)
      .line(" the working tree is dirty. Only the commit counts, not the uncommitted changes.")
      .print();
}

void print_inspection(const app::InspectionResult& result) {
  Text text;
  text.add(result.refusal ? "UNSUPPORTED" : "SUPPORTED", result.refusal ? Tone::doubtful : Tone::good);
  text.line(result.target ? "  " + describe_subject(result.target->subject) : "");
  if (result.target) text.field("Commit", result.target->subject.commit);
  if (result.refusal) {
    text.field("Why", fmt::format("{}: {}", base::name_of(result.refusal->reason), result.refusal->message)).print();
    return;
  }
  const runner::Inspection& found = *result.inspection;
  text.field("Manager", fmt::format("{}, {} packages in {}", found.package_manager, found.packages, found.lockfile));
  if (found.workspaces > 0) text.field("Layout", fmt::format("{} workspaces", found.workspaces));
  text.field("Node", found.node_version.value_or("not declared"));
  text.field("Build", found.build_script.value_or("no script"));
  text.field("Test", found.test_script.value_or(found.workspaces > 0 ? "the workspaces' scripts" : "no script"));
  text.field("Skill", fmt::format("{} {}", runner::k_skill_name, result.target->subject.skill_hash)).print();
}

ExitCode inspect_commit(const Arguments& arguments) {
  const app::Application application;
  const auto result =
      app::inspect(application, source::parse_location(*arguments.value("SOURCE")), arguments.value("--ref"),
                   base::Deadline(application.configuration().timeout, cancel_on_interruption()));
  if (result.target) warn_of_uncommitted_changes(*result.target);
  if (arguments.wants_json()) {
    print_json(app::inspection_json(result));
  } else {
    print_inspection(result);
  }
  return result.refusal ? ExitCode::undecided : ExitCode::success;
}

// With no commit there is nothing to store or sign. Programs still get a run object, with the nil id.
ExitCode report_no_commit(evidence::Reason reason, std::string_view message, bool as_json) {
  if (as_json) {
    print_note(fmt::format("proofgate: {}", message));
    print_json(
        app::run_json_with_observations({.id = "00000000-0000-0000-0000-000000000000",
                                         .status = store::RunStatus::system_error,
                                         .created_at = base::now(),
                                         .completed_at = base::now(),
                                         .system_error = {{std::string(base::name_of(reason)), std::string(message),
                                                           reason != evidence::Reason::ref_not_found}}}));
  } else {
    Text()
        .line("INCONCLUSIVE", Tone::doubtful)
        .field("Why", fmt::format("{}: {}", base::name_of(reason), message))
        .print();
  }
  return ExitCode::undecided;
}

store::Run run_with_progress(app::Application& application, const store::RunRequest& request,
                             const base::Cancellation& cancellation) {
  const store::Run started = application.store().runs().start(request);
  print_note("Verifying " + describe_subject(request.subject));
  Progress progress;
  return app::execute_run(application, started, progress, cancellation);
}

ExitCode verify_commit(const Arguments& arguments) {
  app::Application application;
  const std::chrono::seconds timeout(arguments.number("--timeout", 1, app::k_max_timeout.count())
                                         .value_or(application.configuration().timeout.count()));
  const base::Cancellation cancellation = cancel_on_interruption();
  std::optional<app::Target> target;
  try {
    target = app::resolve_target(application, source::parse_location(*arguments.value("SOURCE")),
                                 arguments.value("--ref"), base::Deadline(timeout, cancellation));
  } catch (const evidence::Inconclusive& failure) {
    return report_no_commit(failure.reason(), failure.what(), arguments.wants_json());
  } catch (const base::TimedOut&) {
    return report_no_commit(evidence::Reason::timeout, "The repository did not answer in time.",
                            arguments.wants_json());
  }
  warn_of_uncommitted_changes(*target);

  const store::Run run = run_with_progress(application, target->run_request(timeout), cancellation);
  if (arguments.wants_json()) {
    print_json(app::run_json_with_observations(run));
  } else {
    print_run_result(run);
  }
  return exit_code_for(state_of(run));
}

}  // namespace

std::vector<Command> verify_commands() {
  const Option source{"SOURCE", "A GitHub URL, OWNER/NAME, or a local git repository", Option::Takes::required_value};
  const Option ref{.name = "--ref", .help = "A branch, tag or commit (default: HEAD)", .value_name = "REF"};
  const Option timeout{
      .name = "--timeout", .help = "The limit for the whole run (default: 600)", .value_name = "SECONDS"};
  return {
      {"verify", "Install, build and test a commit offline, and sign a receipt", {source, ref, timeout}, verify_commit},
      {"inspect",
       "Say whether and how a commit can be verified, running none of its code",
       {source, ref},
       inspect_commit}};
}

}  // namespace proofgate::cli
