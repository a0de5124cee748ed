#include "app/service/remote_server.hpp"

#include "app/keys/accepted_keys.hpp"
#include "app/service/remote_call.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_time.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

using base::JsonReader;
using evidence::RefType;

// For one call, whatever is left of the time to wait for a run.
constexpr std::chrono::minutes k_remote_call_time{2};

// A wrong shape is the server's fault, and must not pass for wrong usage.
template <typename Read>
auto read_answer(const std::string& url, const std::optional<std::string>& answer, Read read) {
  if (!answer) throw base::Error(fmt::format("{} has no verification API; check the address", url));
  try {
    const Json json = base::parse_json(*answer);
    return read(JsonReader(json));
  } catch (const base::JsonError& error) {
    throw base::Error(fmt::format("{} gave an answer that cannot be read: {}", url, error.what()));
  }
}

std::vector<evidence::Ref> readings_of(const std::string& name) {
  if (evidence::is_commit(base::ascii_lower(name))) return {{RefType::commit, base::ascii_lower(name)}};
  if (const auto pull = source::pull_request_named(name)) return {*pull};
  if (name.starts_with("refs/heads/")) return {{RefType::branch, name.substr(11)}};
  if (name.starts_with("refs/tags/")) return {{RefType::tag, name.substr(10)}};
  return {{RefType::branch, name}, {RefType::tag, name}};
}

// A final state is only the server's word until the receipt replaces it, so it starts as INCONCLUSIVE.
store::Run read_remote_run(const JsonReader& json) {
  store::Run run{{.id = evidence::read_uuid(json["id"]),
                  .status = json["status"].named<store::RunStatus>(),
                  .created_at = evidence::read_moment(json["createdAt"]),
                  .started_at = json["startedAt"].or_null(evidence::read_moment),
                  .completed_at = json["completedAt"].or_null(evidence::read_moment),
                  .active_stage = json["activeStage"].or_null(std::mem_fn(&JsonReader::named<evidence::Stage>)),
                  .queue_position = json["queuePosition"].or_null([](const JsonReader& at) { return at.integer(1); })}};
  if (run.is_final()) run.final_verdict = evidence::Verdict::inconclusive;
  if (run.status == store::RunStatus::system_error) run.system_error = store::read_system_error(json["systemError"]);
  return run;
}

evidence::Observations read_remote_findings(const JsonReader& json) {
  evidence::Observations observations;
  for (const JsonReader& finding : json["findings"].items()) {
    // A later release may know more codes.
    const auto code = base::enum_named<evidence::FindingCode>(finding["code"].text());
    if (!code) continue;
    observations.note(*code);
    for (const std::string& subject : base::strings_in(finding["subjects"].json())) observations.note(*code, subject);
  }
  evidence::read_test_members(json, observations);
  return observations;
}

// In the form in which we issue and store receipts.
std::pair<evidence::Receipt, evidence::Report> read_checked_receipt(const JsonReader& json) {
  json.closed({"contractVersion", "payload", "canonicalization", "hashAlgorithm", "payloadHash", "signatureAlgorithm",
               "keyId", "signature"});
  json["payload"].closed({"contractVersion", "id", "report", "createdAt"});
  return {{json["payloadHash"].text(), signing::canonical_json(json.json())},
          evidence::read_report(json["payload"]["report"])};
}

}  // namespace

RemoteServer::RemoteServer(Application& application, std::string url, std::vector<GivenKey> keys)
    : application_(application), url_(std::move(url)), keys_(std::move(keys)) {
  while (url_.ends_with('/')) url_.pop_back();
  if (!RE2::FullMatch(url_, R"(https?://[^\s/@?#]+(?:/[^\s?#]*)?)")) {
    throw base::UsageError(
        "A server is named by its base URL, such as https://verify.example.com, with no password in it.");
  }
}

Json RemoteServer::inspect_under(const char* version, const InspectRequest& request,
                                 const base::Deadline& deadline) const {
  const auto answer = call_server({url_ + "/api/inspect", inspect_request_json(request, version)}, deadline);
  return read_answer(url_, answer, [&](const JsonReader& json) {
    if (!json["supported"].boolean()) return json.json();
    json["inspection"]["repositoryUrl"].expect(request.repository_url);
    if (request.ref.type == RefType::commit) json["inspection"]["resolvedCommitSha"].expect(request.ref.value);
    if (request.ref.value != "HEAD") json["inspection"]["requestedRef"]["value"].expect(request.ref.value);
    return json.json();
  });
}

Json RemoteServer::inspect_link(const source::Location& location, const base::Deadline& deadline) const {
  std::string link;
  for (const char letter : location.link)
    link +=
        std::string_view("%?#").contains(letter) ? fmt::format("%{:x}", static_cast<int>(letter)) : std::string{letter};
  Json request{{"contractVersion", evidence::k_later_contract_version},
               {"source", location.github_url + "/tree/" + link}};
  if (location.project) request["project"] = source::folder_text(*location.project);
  return read_answer(url_, call_server({url_ + "/api/inspect/pasted", request}, deadline), [](const JsonReader& json) {
    if (json["supported"].boolean()) evidence::read_ref(json["inspection"]["requestedRef"]);
    return json.json();
  });
}

Json RemoteServer::inspect(const source::Location& location, const std::optional<std::string>& ref,
                           const base::Deadline& deadline, const std::optional<std::string>& tests_from) const {
  if (location.is_local()) {
    throw base::UsageError("A server cannot read a folder of this machine. Push the commit, and give its GitHub URL.");
  }
  if (!location.link.empty()) {
    Json linked = inspect_link(location, deadline);
    if (linked["supported"] == false || (!ref && !tests_from)) return linked;
    const JsonReader found(linked.at("inspection"));
    return inspect({.github_url = location.github_url,
                    .ref = source::full_name_of(evidence::read_ref(found["requestedRef"])),
                    .project = base::string_member(found.json(), "project")},
                   ref, deadline, tests_from);
  }
  Json result;
  for (const evidence::Ref& reading : readings_of(ref.value_or(location.ref.value_or("HEAD")))) {
    const InspectRequest request{location.github_url, reading, location.project, tests_from};
    const bool needs_later = location.project || tests_from || reading.type == RefType::pull;
    // Every server knows the first version, and one that has more to offer says so.
    if (!needs_later) result = inspect_under(evidence::k_contract_version, request, deadline);
    if (needs_later || result.contains("laterContractVersion"))
      result = inspect_under(evidence::k_later_contract_version, request, deadline);
    if (base::string_member(result, "reason") != base::name_of(evidence::Reason::ref_not_found)) break;
  }
  return result;
}

VerifyRequest RemoteServer::resolve(const source::Location& location, const std::optional<std::string>& ref,
                                    const std::optional<std::string>& tests_from,
                                    const base::Deadline& deadline) const {
  return read_answer(url_, base::dump_json(inspect(location, ref, deadline, tests_from)), [&](const JsonReader& json) {
    if (!json["supported"].boolean()) {
      const auto reason = base::enum_named<evidence::Reason>(json["reason"].text());
      throw evidence::Inconclusive(reason.value_or(evidence::Reason::no_supported_skill), "{}",
                                   base::printable(json["message"].text()));
    }
    const JsonReader found = json["inspection"];
    const evidence::Subject subject{location.github_url,
                                    evidence::read_commit(found["resolvedCommitSha"]),
                                    evidence::read_ref(found["requestedRef"]),
                                    {evidence::read_sha256(found["selectedSkillHash"]),
                                     std::string(base::cut(found["selectedSkill"].text(), "@").first)}};
    VerifyRequest request{.subject = subject, .project = location.project};
    if (!location.link.empty()) request.project = base::string_member(found.json(), "project");
    if (!tests_from) return request;
    if (!found.find("testsFrom"))
      throw base::UsageError(fmt::format("{} runs only a commit's own tests; upgrade it, or run them here.", url_));
    if (evidence::is_commit(*tests_from)) found["testsFrom"].expect(*tests_from);
    request.tests_from = evidence::read_commit(found["testsFrom"]);
    return request;
  });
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
