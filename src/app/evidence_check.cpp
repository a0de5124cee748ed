#include "app/evidence_check.hpp"

#include <fmt/ranges.h>

#include <ranges>

#include "base/text.hpp"
#include "evidence/attestation.hpp"
#include "evidence/bundle.hpp"
#include "evidence/decision_receipt.hpp"
#include "evidence/projects.hpp"
#include "evidence/reason.hpp"
#include "evidence/receipt.hpp"
#include "proof/attestation.hpp"
#include "source/paths.hpp"

namespace proofgate::app {
namespace {

// The starts of commit ids. An empty one asks for nothing.
struct WantedCommits {
  std::string commit;
  std::string tests_from;
  std::optional<std::string> project;
  std::string base;
  ArgumentNames names;
};

std::string accepted_only_by(std::string_view argument, std::string_view value) {
  return fmt::format("only {} {} accepts that", argument, value);
}

std::string commit_prefix(const std::optional<std::string>& commit) {
  if (!commit) return "";
  static const RE2 pattern("[0-9a-f]{7,40}");
  std::string prefix = base::ascii_lower(base::trim(*commit));
  if (!RE2::FullMatch(prefix, pattern))
    throw base::UsageError("A commit is 7 to 40 hex digits; `git rev-parse HEAD` prints one.");
  return prefix;
}

std::optional<std::string> wanted_project(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto folder = source::read_folder(*text)) return source::folder_text(*folder);
  throw base::UsageError("A project is a folder from the repository's top, such as backend.");
}

std::string describe_projects(const evidence::Report& report) {
  std::string text;
  for (const evidence::SignedProject& project : evidence::signed_projects(report))
    text += fmt::format("\n{}: {}", project.text(), project.note);
  return text;
}

std::string describe_signed(const evidence::Report& report) {
  const evidence::Check* counted = report.test_count_check();
  const auto tests_from = evidence::tests_from(report);
  return fmt::format("{} at {}, completed {}{}{}{}{}", report.subject.repository_url, report.subject.commit,
                     report.completed_at, report.reason_code ? "\n" + *report.reason_code : "",
                     counted != nullptr && counted->started_at ? "\nTests: " + counted->summary : "",
                     tests_from ? "\nThe tests are not its own, but those of " + *tests_from : "",
                     describe_projects(report));
}

std::string describe_signed(const evidence::DecisionStatement& decision) {
  return fmt::format("{} by {}, {}\nexecute: {}; {} engine{}{}\nRequest: {}{}", decision.id, decision.tool,
                     decision.created_at, decision.execute, decision.engine, decision.models.empty() ? "" : " with ",
                     fmt::join(decision.models, ", "), decision.request_hash,
                     decision.is_trial ? "\nThis was a trial, which permits nothing." : "");
}

std::string describe_signed(const proof::Proof& proof) {
  constexpr std::size_t k_shown = 5;
  std::string text = fmt::format("{} from {} to {}, completed {}\n{}", proof.repository_url, proof.base.id,
                                 proof.change.id, proof.completed_at, proof::summary_of(proof));
  for (const evidence::TestFailure& test : proof.proving | std::views::take(k_shown)) text += "\nProving: " + test.name;
  return text;
}

EvidenceCheck check_decision(const Json& receipt, const WantedCommits& wanted, const signing::KeyLookup& find_key) {
  const auto [fault, explanation, decision] = evidence::check_decision_receipt(receipt, find_key);
  if (fault) return {"decision", std::string(base::name_of(*fault)), explanation};
  if (!wanted.commit.empty() || !wanted.tests_from.empty() || wanted.project || !wanted.base.empty()) {
    return {"decision", "COMMIT_MISMATCH", "It is genuine, but a decision says nothing about a commit."};
  }
  return {"decision", std::nullopt, describe_signed(*decision), decision->verdict, decision->execute};
}

bool has_wanted_tests(const std::optional<std::string>& tests_from, const WantedCommits& wanted) {
  if (wanted.tests_from.empty()) return !tests_from || wanted.commit.empty();
  return tests_from && tests_from->starts_with(wanted.tests_from);
}

// For the result of checking a receipt, a bundle or an attestation.
template <typename Check>
EvidenceCheck about_a_run(const char* kind, const Check& check, const WantedCommits& wanted) {
  if (check.fault) return {kind, std::string(base::name_of(*check.fault)), check.explanation};
  const evidence::Report& report = *check.report;
  if (!wanted.base.empty())
    return {kind, "BASE_MISMATCH", "It is genuine, but of one commit, and no proof of a change."};
  if (!report.subject.commit.starts_with(wanted.commit)) {
    return {kind, "COMMIT_MISMATCH",
            fmt::format("It is genuine, but for the commit {}, not {}.", report.subject.commit, wanted.commit)};
  }
  if (wanted.project ? !evidence::ran_project_in(report, *wanted.project)
                     : !wanted.commit.empty() && evidence::leaves_projects_out(report)) {
    return {
        kind, "PROJECT_MISMATCH",
        fmt::format("It is genuine, but {}.{}",
                    wanted.project ? "it ran no project in " + *wanted.project
                                   : "for a part of the commit; " + accepted_only_by(wanted.names.project, "FOLDER"),
                    describe_projects(report))};
  }
  const auto tests_from = evidence::tests_from(report);
  if (!has_wanted_tests(tests_from, wanted)) {
    return {kind, "TESTS_FROM_MISMATCH",
            tests_from ? fmt::format("It is genuine, but the tests were those of {}; {}.", *tests_from,
                                     accepted_only_by(wanted.names.tests_from, *tests_from))
                       : "It is genuine, but the tests were the commit's own."};
  }
  if (!wanted.commit.empty() && evidence::standing_verdict(report) != report.verdict) {
    return {kind, std::string(base::name_of(evidence::Reason::failed_tests_ignored)),
            fmt::format("It is genuine, but its PASS stands beside failed tests ({}). Mend them, and verify again.",
                        report.test_count_check()->summary)};
  }
  return {.kind = kind,
          .explanation = describe_signed(report),
          .verdict = std::string(base::name_of(report.verdict)),
          .tests_from = tests_from,
          .standing = standing_of(report)};
}

EvidenceCheck about_a_proof(const proof::ProofCheck& check, const WantedCommits& wanted) {
  if (check.fault) return {"proof", std::string(base::name_of(*check.fault)), check.explanation};
  const proof::Proof& proof = *check.proof;
  if (!proof.change.id.starts_with(wanted.commit))
    return {"proof", "COMMIT_MISMATCH",
            fmt::format("It is genuine, but for the commit {}, not {}.", proof.change.id, wanted.commit)};
  // A commit holds over itself, whatever fails in it. So a proof never passes where a receipt is asked for.
  if (!proof.base.id.starts_with(wanted.base) || (wanted.base.empty() && !(wanted.commit + wanted.tests_from).empty()))
    return {"proof", "BASE_MISMATCH",
            fmt::format("It is genuine, but a proof over the base {}; {}.", proof.base.id,
                        accepted_only_by(wanted.names.base, proof.base.id))};
  if (!wanted.tests_from.empty())
    return {"proof", "TESTS_FROM_MISMATCH", "It is genuine, but a proof, and no run of another commit's tests."};
  const bool ran_it =
      proof.project == wanted.project || std::ranges::count(proof.runs, wanted.project, &proof::RunUsed::project) > 0;
  if (wanted.project ? !ran_it : proof.project && !wanted.commit.empty()) {
    return {"proof", "PROJECT_MISMATCH",
            wanted.project ? "It is genuine, but not for the project in " + *wanted.project
                           : fmt::format("It is genuine, but for a part of the commit; {}.",
                                         accepted_only_by(wanted.names.project, *proof.project))};
  }
  return {.kind = "proof",
          .explanation = describe_signed(proof),
          .verdict = std::string(base::name_of(proof.verdict)),
          .standing = standing_of(proof)};
}

// Else the reader of receipts would name the first thing that it misses, in a file that is something else altogether.
std::optional<std::string> why_it_is_no_evidence(std::string_view content, const Json& json) {
  static const RE2 object_start(R"(^(?:\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?[\s\x00]*\{)", RE2::Latin1);
  if (content.empty()) return "the file is empty; download it again";
  const bool is_damaged_object = json.is_null() && RE2::PartialMatch(content, object_start);
  if (is_damaged_object || json.contains("payload") || json.contains("signature")) return std::nullopt;
  return "this is another kind of file; evidence is a bundle (.zip), or a signed receipt or attestation (.json)";
}

EvidenceCheck check_with(std::string_view content, const WantedCommits& wanted, const signing::KeyLookup& find_key) {
  if (evidence::starts_like_zip(content))
    return about_a_run("bundle", evidence::check_bundle(content, find_key), wanted);
  const Json json = base::json_or_null(content);
  if (proof::is_proof(json)) return about_a_proof(proof::check_proof(json, find_key), wanted);
  if (evidence::is_attestation(json))
    return about_a_run("attestation", evidence::check_attestation(json, find_key), wanted);
  if (evidence::is_decision_receipt(json)) return check_decision(json, wanted, find_key);
  if (const auto why = why_it_is_no_evidence(content, json))
    return {"receipt", std::string(base::name_of(evidence::ReceiptFault::invalid_receipt)), *why};
  return about_a_run("receipt", evidence::check_receipt(content, find_key), wanted);
}

EvidenceCheck check_with_given_keys(const CheckRequest& request, const WantedCommits& wanted) {
  std::optional<EvidenceCheck> closest;
  for (const GivenKey& given : request.keys) {
    EvidenceCheck check = check_with(request.content, wanted, [&](const std::string& id) {
      return given.id.value_or(id) == id ? std::optional(given.key) : std::nullopt;
    });
    const bool is_other_key = check.reason == "UNKNOWN_KEY" || check.reason == "INVALID_SIGNATURE" ||
                              check.reason == "INVALID_MANIFEST_SIGNATURE";
    if (!is_other_key) return check;
    if (!closest || closest->reason == "UNKNOWN_KEY") closest = std::move(check);
  }
  return *closest;
}

}  // namespace

EvidenceCheck check_evidence(const CheckRequest& request, const signing::KeyLookup& key_ring) {
  const WantedCommits wanted{commit_prefix(request.commit), commit_prefix(request.tests_from),
                             wanted_project(request.project), commit_prefix(request.base), request.names};
  EvidenceCheck check =
      request.keys.empty() ? check_with(request.content, wanted, key_ring) : check_with_given_keys(request, wanted);
  if (check.reason == "UNKNOWN_KEY")
    check.explanation += fmt::format("; unless it was withdrawn, get its public key from the signer, and give it to {}",
                                     request.names.key);
  return check;
}

Json evidence_check_json(const EvidenceCheck& check) {
  Json json{{"kind", check.kind},
            {"valid", check.is_valid()},
            {"reason", base::or_null(check.reason)},
            {"verdict", base::or_null(check.verdict)}};
  if (check.execute) json["execute"] = *check.execute;
  if (check.tests_from) json["testsFrom"] = *check.tests_from;
  return json;
}

Json explained_check_json(const EvidenceCheck& check) {
  Json json = evidence_check_json(check);
  json["explanation"] = check.explanation;
  if (check.standing) json["standing"] = standing_json(*check.standing);
  return json;
}

}  // namespace proofgate::app
