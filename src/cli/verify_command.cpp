#include "app/runs/inspection.hpp"
#include "app/runs/run_json.hpp"
#include "app/service/remote_server.hpp"
#include "app/work/run_execution.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/interruption.hpp"
#include "cli/markdown_summary.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/reproduction_text.hpp"
#include "cli/run_text.hpp"
#include "cli/source_options.hpp"
#include "source/remote.hpp"

namespace proofgate::cli {
namespace {

struct Order {
  source::Location location;
  std::optional<std::string> ref;
  std::optional<std::string> tests_from;
  std::optional<std::chrono::seconds> timeout;
  std::optional<std::string> markdown_file;
  bool twice;
  bool as_json;
  base::Cancellation cancellation;
};

// With no commit, or no receipt to trust, there is nothing to store.
void report_no_run(std::string_view code, std::string_view message, const Order& order) {
  const Text text = no_verdict_text(code, message);
  if (order.markdown_file)
    write_output_file(*order.markdown_file, run_markdown(app::Standing::inconclusive, text.content(), ""));
  if (!order.as_json) {
    text.print();
    return;
  }
  print_note(fmt::format("proofgate: {}", message));
  print_json(app::unstarted_run_json(code, message));
}

ExitCode report_run(const store::Run& run, const Order& order) {
  if (order.markdown_file) {
    write_output_file(*order.markdown_file,
                      run_markdown(app::standing_of(run), verdict_text(run).content(), failures_text(run).content()));
  }
  if (order.as_json) {
    print_json(app::run_json_with_observations(run));
  } else {
    print_run_result(run);
  }
  return exit_code_for(state_of(run));
}

ExitCode verify_here(app::Application& application, const Order& order) {
  const std::chrono::seconds timeout = order.timeout.value_or(application.configuration().timeout);
  const base::Deadline deadline(timeout, order.cancellation);
  const app::Target target = app::resolve_target(application, order.location, order.ref, order.tests_from, deadline);
  if (target.has_uncommitted_changes) warn_of_uncommitted_changes();
  store::RunStore& runs = application.store().runs();
  const auto run_once = [&](const char* verb) {
    const auto claim = runs.start(target.run_request(timeout));
    print_note(fmt::format("{} {}", verb, describe_subject(target.subject)));
    Progress progress;
    store::Run run = app::execute_run(application, *claim, progress, {order.cancellation});
    if (run.report && run.report->reason_code == "TIMEOUT") print_note("--timeout SECONDS gives a run more time.");
    return run;
  };
  const store::Run first = run_once("Verifying");
  if (!order.twice || order.cancellation.cancelled()) return report_run(first, order);
  const store::Run second = run_once("Verifying again");
  const app::ReproductionJob job{runs.pair(first.id, second.id), first, second};
  return report_reproduction(job, job.differing_files(), order.as_json);
}

store::Run follow_remote_run(const app::RemoteServer& server, const std::string& id, const base::Deadline& deadline) {
  std::string shown;
  const auto run = server.wait_for(id, deadline, [&](const store::Run& now) {
    const std::string step = now.active_stage ? base::ascii_lower(base::name_of(*now.active_stage))
                                              : fmt::format("waiting at position {}", now.queue_position.value_or(1));
    if (std::exchange(shown, step) != step) print_note("  .... " + step);
  });
  if (!run) throw base::Error(fmt::format("{} no longer knows run {}", server.url(), id));
  if (!run->is_final()) {
    throw evidence::Inconclusive(evidence::Reason::timeout, "The run has not ended yet, and goes on at {}/api/runs/{}",
                                 server.url(), id);
  }
  if (run->report) {
    for (const evidence::Check& check : run->report->checks) print_check(check, stderr);
  }
  return *run;
}

// Ctrl-C stops the runs on the server too, where the server lets us.
void cancel_remote_runs(const app::RemoteServer& server, const std::vector<std::string>& ids) {
  try {
    for (const std::string& id : ids) server.cancel(id);
  } catch (const base::Error& failure) {
    print_note(fmt::format("proofgate: the run goes on at the server: {}", failure.what()));
  }
}

ExitCode verify_remotely(app::RemoteServer server, const Order& order) {
  const base::Deadline deadline(order.timeout.value_or(std::chrono::hours(1)), order.cancellation);
  const app::VerifyRequest request = server.resolve(order.location, order.ref, order.tests_from, deadline);
  print_note(fmt::format("Verifying {} on {}", describe_subject(request.subject), server.url()));
  std::vector<std::string> ids;
  try {
    if (!order.twice) {
      ids = {server.submit(request, deadline)};
      return report_run(follow_remote_run(server, ids[0], deadline), order);
    }
    const store::RunPair pair = server.submit_twice(request, deadline);
    ids = {pair.candidate_id, pair.baseline_id};
    const store::Run first = follow_remote_run(server, pair.baseline_id, deadline);
    const store::Run second = follow_remote_run(server, pair.candidate_id, deadline);
    return report_reproduction({pair.id, first, second}, server.differing_files(pair.id, deadline), order.as_json);
  } catch (const base::Cancelled&) {
    cancel_remote_runs(server, ids);
    throw;
  }
}

ExitCode verify_commit(const Arguments& arguments) {
  app::Application application;
  const Order order{.location = location_of(arguments),
                    .ref = ref_of(arguments),
                    .tests_from = arguments.value("--tests-from"),
                    .timeout = timeout_of(arguments),
                    .markdown_file = arguments.value("--markdown"),
                    .twice = arguments.has("--twice"),
                    .as_json = arguments.wants_json(),
                    .cancellation = cancel_on_interruption()};
  if (order.twice && order.markdown_file) throw base::UsageError("--markdown is for one run, so leave out --twice.");
  std::vector<app::GivenKey> keys;
  for (const std::string& key : arguments.values("--key")) keys.push_back(read_key_argument(key));
  const auto server = arguments.value("--server");
  if (!server && !keys.empty()) throw base::UsageError("--key names a server's key, so it needs --server URL.");
  try {
    return server ? verify_remotely({application, *server, keys}, order) : verify_here(application, order);
  } catch (const evidence::Inconclusive& failure) {
    report_no_run(base::name_of(failure.reason()), failure.what(), order);
  } catch (const source::SilentHost& silence) {
    report_no_run(base::name_of(evidence::Reason::timeout), silence.what(), order);
  } catch (const base::TimedOut&) {
    report_no_run(base::name_of(evidence::Reason::timeout),
                  server ? "The server did not take the run in time." : "The repository did not answer in time.",
                  order);
  } catch (const app::UntrustedEvidence& failure) {
    report_no_run(failure.reason(), failure.what(), order);
    return ExitCode::invalid_evidence;
  }
  return ExitCode::undecided;
}

}  // namespace

std::vector<Command> verify_commands() {
  using Takes = Option::Takes;
  return {
      {"verify",
       "Install, build and test a commit offline, and sign a receipt",
       {source_option(),
        ref_option(),
        worktree_option(),
        project_option(),
        {"--timeout", "The limit for the whole run (default: 600); with --server, for the wait (3600)", Takes::value,
         "SECONDS"},
        {"--twice", "Run it twice, and pass only if outcomes and build output agree", Takes::nothing},
        {"--tests-from", "Run the commit against the tests, test script and configuration of REF", Takes::value, "REF"},
        {"--markdown", "Write a summary for reviewers", Takes::value, "FILE"},
        {"--server", "Run it there, and check the receipt here; PROOFGATE_SERVER_TOKEN is the token", Takes::value,
         "URL"},
        {"--key", "With --server: trust this public key and not the key ring", Takes::values, "[ID=]PEM"}},
       verify_commit}};
}

}  // namespace proofgate::cli
