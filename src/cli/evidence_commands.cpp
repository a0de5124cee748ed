#include "app/evidence_lookup.hpp"
#include "app/gating/logged_decision.hpp"
#include "app/keys/accepted_keys.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "app/runs/run_json.hpp"
#include "cli/commands.hpp"
#include "cli/decision_text.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/proof_text.hpp"
#include "cli/run_text.hpp"
#include "proof/attestation.hpp"

namespace proofgate::cli {
namespace {

void show_stored(const store::Run& run, bool as_json) {
  if (as_json) {
    print_json(app::run_json_with_observations(run));
    return;
  }
  if (run.report) {
    for (const evidence::Check& check : run.report->checks) print_check(check, stdout);
  }
  print_run_result(run);
}

void show_stored(const store::StoredDecision& stored, bool as_json) {
  const app::LoggedDecision decision = app::read_logged(stored, app::accepted_key);
  if (as_json) {
    print_json(app::logged_decision_json(decision));
  } else {
    print_logged_decision(decision);
  }
}

void show_stored(const store::StoredProof& stored, bool as_json) {
  if (as_json) {
    print_json(app::stored_proof_json(stored, app::accepted_key));
    return;
  }
  const proof::ProofCheck check =
      proof::check_proof(base::json_or_null(app::attestation_of(stored)), app::accepted_key);
  if (const auto proof = app::genuine_proof(stored, app::accepted_key)) {
    print_proof(*proof);
  } else {
    Text()
        .line("NOT VALID", Tone::bad)
        .field("Why", check.fault ? check.explanation : "It is another proof's attestation.")
        .print();
  }
}

ExitCode show_evidence(const Arguments& arguments) {
  app::Application application;
  std::visit([&](const auto& stored) { show_stored(stored, arguments.wants_json()); },
             app::require_evidence(application, *arguments.value("ID")));
  return ExitCode::success;
}

std::string exported_content(app::Application& application, const Arguments& arguments, const std::string& kind) {
  const std::string id = *arguments.value("ID");
  if (kind == "bundle")
    return app::export_bundle(application, id,
                              arguments.has("--with-log") ? app::BundledLog::always : app::BundledLog::if_public);
  if (kind != "receipt" && kind != "attestation" && kind != "junit")
    throw base::UsageError(fmt::format("--as takes receipt, bundle, attestation or junit, not \"{}\".", kind));
  if (arguments.has("--with-log")) throw base::UsageError("Only a bundle can hold the log; add --as bundle.");
  if (kind == "junit") return app::export_junit(application, id);
  if (kind == "attestation") return app::export_attestation(application, id);
  return app::receipt_of(application, app::require_evidence(application, id)).text + "\n";
}

ExitCode export_evidence(const Arguments& arguments) {
  app::Application application;
  const std::string kind = arguments.value("--as").value_or("receipt");
  const std::string content = exported_content(application, arguments, kind);
  const std::string path = arguments.value("--output").value_or("-");
  if (path == "-") {
    if (kind == "bundle" && (is_terminal(stdout) || arguments.wants_json())) {
      throw base::UsageError("A bundle is a ZIP archive; name a file for it with -o FILE.");
    }
    base::write_all(fileno(stdout), content, "standard output");
    return ExitCode::success;
  }
  write_output_file(path, content);
  if (arguments.wants_json()) print_json({{"kind", kind}, {"file", path}});
  return ExitCode::success;
}

ExitCode check_file(const Arguments& arguments) {
  const std::string content = read_input(*arguments.value("FILE"), app::k_max_evidence_bytes);
  app::CheckRequest request{.content = content,
                            .commit = arguments.value("--commit"),
                            .tests_from = arguments.value("--tests-from"),
                            .project = arguments.value("--project"),
                            .base = arguments.value("--base"),
                            .names = {"--key", "--tests-from", "--project", "--base"}};
  for (const std::string& key : arguments.values("--key")) request.keys.push_back(read_key_argument(key));
  const app::EvidenceCheck check = app::check_evidence(request, app::accepted_key);

  const ExitCode code = check.is_valid() ? exit_code_for_ruling(check.verdict.value(), check.execute.value_or(true))
                                         : ExitCode::invalid_evidence;
  if (arguments.wants_json()) {
    print_json(app::evidence_check_json(check));
    if (!check.is_valid()) print_note(check.explanation);
  } else if (check.is_valid()) {
    Text()
        .add(*check.verdict, check.standing ? tone_of(*check.standing) : tone_of(code))
        .line(fmt::format("  The {} is valid.", check.kind))
        .field("Signed", check.explanation)
        .print();
  } else {
    Text().line("NOT VALID", Tone::bad).field("Why", fmt::format("{}: {}", *check.reason, check.explanation)).print();
  }
  return code;
}

}  // namespace

std::vector<Command> evidence_commands() {
  using Takes = Option::Takes;
  const Option id{"ID", "An id or a receipt's hash, or the start of either", Takes::required_value};
  return {
      {"show", "Show a run, a proof or a decision", {id}, show_evidence},
      {"export",
       "Write evidence to a file",
       {id,
        {"--as",
         "receipt (the default), bundle (a signed ZIP archive), attestation (in-toto) or junit (each test's result)",
         Takes::value, "KIND"},
        {"--with-log", "Put the log in the bundle, even if the run is not public", Takes::nothing},
        {"--output,-o", "Where to write it (default: standard output)", Takes::value, "FILE"}},
       export_evidence},
      {"check",
       "Check evidence offline; the exit code follows its signed verdict",
       {{"FILE", "The evidence, or - for standard input", Takes::required_value},
        {"--key", "Trust this public key and not the key ring; may be repeated", Takes::values, "[ID=]PEM"},
        {"--commit", "Refuse evidence for any other commit", Takes::value, "SHA"},
        {"--base", "Accept only a proof over this base; a proof needs it beside --commit", Takes::value, "SHA"},
        {"--tests-from", "Accept only a run of this other commit's tests", Takes::value, "SHA"},
        {"--project", "Accept only a run of the project in this folder", Takes::value, "FOLDER"}},
       check_file}};
}

}  // namespace proofgate::cli
