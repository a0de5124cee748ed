#include "app/service/remote_server.hpp"

#include "app/keys/accepted_keys.hpp"
#include "app/service/remote_answers.hpp"
#include "app/service/remote_call.hpp"
#include "base/random.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_types.hpp"

namespace proofgate::app {
namespace {

using base::JsonReader;

// For one call, whatever is left of the time to wait for a run.
constexpr std::chrono::minutes k_remote_call_time{2};

}  // namespace

RemoteServer::RemoteServer(Application& application, std::string url, std::vector<GivenKey> keys)
    : application_(application), url_(std::move(url)), keys_(std::move(keys)) {
  while (url_.ends_with('/')) url_.pop_back();
  if (!RE2::FullMatch(url_, R"(https?://[^\s/@?#]+(?:/[^\s?#]*)?)")) {
    throw base::UsageError(
        "A server is named by its base URL, such as https://verify.example.com, with no password in it.");
  }
}

void RemoteServer::remember(const std::string& id, const VerifyRequest& request) {
  const std::scoped_lock lock(mutex_);
  submitted_.insert_or_assign(id, request);
}

std::optional<VerifyRequest> RemoteServer::submitted_as(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = submitted_.find(id);
  return found == submitted_.end() ? std::nullopt : std::optional(found->second);
}

std::string RemoteServer::submit(const VerifyRequest& request, const base::Deadline& deadline) {
  const auto answer = call_server({url_ + "/api/verify", verify_request_json(request), base::random_uuid()}, deadline);
  std::string id =
      read_answer(url_, answer, [](const JsonReader& json) { return evidence::read_uuid(json["run"]["id"]); });
  remember(id, request);
  return id;
}

store::RunPair RemoteServer::submit_twice(const VerifyRequest& request, const base::Deadline& deadline) {
  const auto answer =
      call_server({url_ + "/api/reproducibility", verify_request_json(request), base::random_uuid()}, deadline);
  return read_answer(url_, answer, [&](const JsonReader& json) {
    const JsonReader job = json["reproducibility"];
    const auto children = job["children"].items(2, 2);
    store::RunPair pair{evidence::read_uuid(job["id"]), evidence::read_uuid(children[0]["runId"]),
                        evidence::read_uuid(children[1]["runId"])};
    if (pair.baseline_id == pair.candidate_id) job.fail("names one run twice");
    remember(pair.baseline_id, request);
    remember(pair.candidate_id, request);
    return pair;
  });
}

void RemoteServer::cancel(const std::string& id) const {
  call_server({fmt::format("{}/api/runs/{}/cancel", url_, id), Json::object()},
              base::Deadline(std::chrono::seconds(3)));
}

void RemoteServer::attach_receipt(store::Run& run, const std::optional<VerifyRequest>& expected,
                                  const base::Deadline& deadline) const {
  const std::string text = call_server({fmt::format("{}/api/receipts/{}", url_, run.id)}, deadline).value_or("");
  const EvidenceCheck check = check_evidence({text, keys_}, accepted_keys(application_));
  if (check.reason == "UNKNOWN_KEY") {
    throw UntrustedEvidence(
        *check.reason,
        fmt::format("The receipt of run {} is signed by a key that is not trusted here. Have the server's operator run "
                    "`proofgate keys export`, then run `proofgate keys trust FILE`.",
                    run.id));
  }
  if (!check.is_valid())
    throw UntrustedEvidence(*check.reason, "The server's receipt is not valid: " + check.explanation);
  const auto [receipt, report] = read_answer(url_, text, read_checked_receipt);
  if (report.run_id != run.id || (expected && (subject_json(report.subject) != subject_json(expected->subject) ||
                                               evidence::tests_from(report) != expected->tests_from))) {
    throw UntrustedEvidence("COMMIT_MISMATCH",
                            "The server's receipt is genuine, but not for the run that was asked for.");
  }

  store::RunState state = store::state_after(report);
  state.created_at = run.created_at;
  state.started_at = run.started_at;
  run = {state, {report.subject, report.subject.repository_url, application_.configuration().timeout}, report};
  run.request.tests_from = evidence::tests_from(report);
  if (const auto findings = call_server({fmt::format("{}/api/runs/{}/findings", url_, run.id)}, deadline)) {
    run.observations = read_answer(url_, findings, read_remote_findings);
  }
  // Findings are unsigned, so those that weaken a PASS are taken from the receipt.
  for (const std::string& project : evidence::projects_not_run(report))
    run.observations.note(evidence::FindingCode::projects_not_run, project);
  if (report.verdict == evidence::Verdict::pass && !report.counts_a_passing_test()) {
    run.observations.note(evidence::FindingCode::no_tests_ran);
  }
  if (keys_.empty()) application_.store().runs().adopt(run, receipt);
}

std::optional<store::Run> RemoteServer::wait_for(const std::string& id, const base::Deadline& deadline,
                                                 const std::function<void(const store::Run&)>& on_poll) const {
  const std::string address =
      fmt::format("{}/api/runs/{}", url_, evidence::read_uuid(JsonReader(Json(id), "a run's id")));
  const auto expected = submitted_as(id);
  for (;;) {
    const base::Deadline patience(k_remote_call_time);
    const auto answer = call_server({address}, patience);
    if (!answer) return std::nullopt;
    store::Run run = read_answer(url_, answer, [&](const JsonReader& json) {
      json["id"].expect(id);
      return read_remote_run(json);
    });
    if (expected) run.request.subject = expected->subject;
    if (run.has_receipt()) attach_receipt(run, expected, patience);
    if (run.is_final()) return run;
    if (on_poll) on_poll(run);
    try {
      deadline.sleep(std::chrono::milliseconds(300));
    } catch (const base::TimedOut&) {
      return run;
    }
  }
}

std::vector<evidence::FileDifference> RemoteServer::differing_files(const std::string& job_id,
                                                                    const base::Deadline& deadline) const {
  const auto answer = call_server({fmt::format("{}/api/reproducibility/{}/files", url_, job_id)}, deadline);
  if (!answer) return {};
  return read_answer(url_, answer, [](const JsonReader& json) {
    std::vector<evidence::FileDifference> files;
    for (const JsonReader& file : json["differingFiles"].items()) {
      files.push_back({file["path"].text(), file["baselineSha256"].or_null(evidence::read_sha256),
                       file["candidateSha256"].or_null(evidence::read_sha256)});
    }
    return files;
  });
}

}  // namespace proofgate::app
