#include "app/proofs/proving.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "cli/ci_files.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/proof_text.hpp"
#include "cli/source_options.hpp"
#include "source/remote.hpp"

namespace proofgate::cli {
namespace {

// A line for each run, and on a terminal a live one for its current check.
class ProofProgress final : public app::ProofObserver {
 public:
  void on_run(const proof::RunUsed& run) override {
    print_note(run.is_reused ? fmt::format("  Reusing {}: run {}", describe_run(run), run.id.substr(0, 8))
                             : "  Running " + describe_run(run));
  }
  void on_check(const evidence::Check& check) override { live_.on_check(check); }
  void on_log(std::span<const evidence::LogRecord> records) override { live_.on_log(records); }
  void on_download(const supply::DownloadProgress& progress) override { live_.on_download(progress); }

 private:
  Progress live_{Progress::Ended::hidden};
};

void report_no_proof(std::string_view code, const std::string& why, const Arguments& arguments, const CiFiles& files) {
  const proof::Judgement judgement{.reason_code = std::string(code), .reason = why};
  files.write({judgement});
  Json json = proof::judgement_json(judgement);
  json["id"] = nullptr;
  print_either(arguments, json, no_verdict_text(code, why));
}

ExitCode prove_change(const Arguments& arguments) {
  app::Application application;
  const auto base = arguments.value("--base");
  if (!base)
    throw base::UsageError(
        "Say what the change starts from: --base main, or --base HEAD --worktree for uncommitted work.");
  const app::ProofOrder order{location_of(arguments), base, ref_of(arguments), timeout_of(arguments)};
  const CiFiles files(arguments);
  const base::Cancellation cancellation = cancel_on_interruption();
  try {
    const base::Deadline deadline(application.configuration().timeout, cancellation);
    if (app::leaves_changes_out(application, order, deadline)) warn_of_uncommitted_changes();
    ProofProgress progress;
    const proof::Proof proof = app::prove(application, order, progress, cancellation);
    if (arguments.wants_json()) {
      print_json(
          app::stored_proof_json(application.store().proofs().find(proof.id).value(), app::accepted_keys(application)));
    } else {
      print_proof(proof);
    }
    files.write(proof);
    return exit_code_for(base::name_of(proof.verdict));
  } catch (const evidence::Inconclusive& failure) {
    report_no_proof(base::name_of(failure.reason()), failure.what(), arguments, files);
  } catch (const source::SilentHost& silence) {
    report_no_proof(base::name_of(evidence::Reason::timeout), silence.what(), arguments, files);
  } catch (const base::TimedOut&) {
    report_no_proof(base::name_of(evidence::Reason::timeout), "The repository did not answer in time.", arguments,
                    files);
  } catch (const base::Cancelled&) {
    report_no_proof(base::name_of(evidence::Reason::cancelled),
                    "The proof was cancelled. The runs that ended are kept.", arguments, files);
  }
  return ExitCode::undecided;
}

ExitCode list_proofs(const Arguments& arguments) {
  app::Application application;
  const auto limit = static_cast<std::size_t>(arguments.number("--limit", 1, 10'000).value_or(20));
  const signing::KeyLookup keys = app::accepted_keys(application);
  Json list = Json::array();
  Text text;
  for (const store::StoredProof& stored : application.store().proofs().list({.limit = limit})) {
    list.push_back(app::stored_proof_json(stored, keys));
    const auto proof = app::genuine_proof(stored, keys);
    const app::Standing standing = app::standing_of(stored, proof);
    const std::string_view state = proof ? base::name_of(proof->verdict) : app::look_of(standing).label;
    const store::ProofRequest& request = stored.request;
    text.add(fmt::format("{}  {}Z  ", stored.id, base::format_time(stored.created_at).substr(0, 16)))
        .add(fmt::format("{:<12}", state), tone_of(standing))
        .line("  " + describe_commits(request.repository_url, {request.base, request.base_ref},
                                      {request.change, request.change_ref}));
  }
  if (list.empty() && !arguments.wants_json())
    print_note("No proofs yet. Make one with `proofgate prove SOURCE --base REF`.");
  print_either(arguments, list, text);
  return ExitCode::success;
}

}  // namespace

std::vector<Command> prove_commands() {
  return {{"prove",
           "Compare a change with its base test by test, and sign the verdict",
           {source_option(),
            {"--base", "The branch, tag or commit that the change starts from", Option::Takes::value, "REF"},
            ref_option(),
            worktree_option(),
            project_option(),
            {"--timeout", "The limit for each run (default: 600)", Option::Takes::value, "SECONDS"},
            {"--markdown", "Write a summary for reviewers", Option::Takes::value, "FILE"},
            {"--annotations", "Write the broken and disputed tests as GitHub's workflow commands", Option::Takes::value,
             "FILE"},
            {"--attestation", "Write the proof, signed with --signing-key", Option::Takes::value, "FILE"},
            {"--signing-key", "An Ed25519 private key, or - for standard input. If it is empty, nothing is attested",
             Option::Takes::value, "FILE"}},
           prove_change},
          {"proofs",
           "List proofs, the newest first",
           {{.name = "--limit", .help = "How many (default: 20)", .value_name = "N"}},
           list_proofs}};
}

}  // namespace proofgate::cli
