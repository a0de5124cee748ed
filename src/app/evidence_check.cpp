#include "app/evidence_check.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "evidence/bundle.hpp"
#include "evidence/decision_receipt.hpp"
#include "evidence/receipt.hpp"

namespace proofgate::app {
namespace {

std::string commit_prefix(const std::optional<std::string>& commit) {
  if (!commit) return "";
  static const RE2 pattern("[0-9a-f]{7,40}");
  std::string prefix = base::ascii_lower(base::trim(*commit));
  if (!RE2::FullMatch(prefix, pattern))
    throw base::UsageError("A commit is 7 to 40 hex digits; `git rev-parse HEAD` prints one.");
  return prefix;
}

std::string describe_signed(const evidence::Report& report) {
  const evidence::Check* counted = report.find_check("tests-counted");
  return fmt::format("{} at {}, completed {}{}{}", report.subject.repository_url, report.subject.commit,
                     report.completed_at, report.reason_code ? "\n" + *report.reason_code : "",
                     counted != nullptr && counted->started_at ? "\nTests: " + counted->summary : "");
}

std::string describe_signed(const evidence::DecisionStatement& decision) {
  return fmt::format("{} by {}, {}\nexecute: {}; {} engine{}{}\nRequest: {}", decision.id, decision.tool,
                     decision.created_at, decision.execute, decision.engine, decision.models.empty() ? "" : " with ",
                     fmt::join(decision.models, ", "), decision.request_hash);
}

// Nothing when the content is not a decision's receipt.
std::optional<EvidenceCheck> check_decision(std::string_view content, const std::string& commit,
                                            const signing::KeyLookup& find_key) {
  Json receipt;
  try {
    receipt = base::parse_json(content);
  } catch (const base::JsonError&) {
    return std::nullopt;
  }
  if (!evidence::is_decision_receipt(receipt)) return std::nullopt;
  const auto [fault, explanation, decision] = evidence::check_decision_receipt(receipt, find_key);
  if (fault) return EvidenceCheck{"decision", std::string(base::name_of(*fault)), explanation};
  if (!commit.empty()) {
    return EvidenceCheck{"decision", "COMMIT_MISMATCH", "It is genuine, but a decision says nothing about a commit."};
  }
  return EvidenceCheck{"decision", std::nullopt, describe_signed(*decision), decision->verdict, decision->execute};
}

// For the result of checking a receipt or a bundle.
template <typename Check>
EvidenceCheck about_a_run(const char* kind, const Check& check, const std::string& commit) {
  if (check.fault) return {kind, std::string(base::name_of(*check.fault)), check.explanation};
  if (const std::string& signed_commit = check.report->subject.commit; !signed_commit.starts_with(commit)) {
    return {kind, "COMMIT_MISMATCH",
            fmt::format("It is genuine, but for the commit {}, not {}.", signed_commit, commit)};
  }
  return {kind, std::nullopt, describe_signed(*check.report), std::string(base::name_of(check.report->verdict))};
}

EvidenceCheck check_with(std::string_view content, const std::string& commit, const signing::KeyLookup& find_key) {
  if (evidence::starts_like_zip(content))
    return about_a_run("bundle", evidence::check_bundle(content, find_key), commit);
  if (auto decision = check_decision(content, commit, find_key)) return std::move(*decision);
  return about_a_run("receipt", evidence::check_receipt(content, find_key), commit);
}

}  // namespace

EvidenceCheck check_evidence(const CheckRequest& request, const signing::KeyLookup& key_ring) {
  const std::string commit = commit_prefix(request.commit);
  if (request.keys.empty()) return check_with(request.content, commit, key_ring);

  std::optional<EvidenceCheck> closest;
  for (const GivenKey& given : request.keys) {
    EvidenceCheck check = check_with(request.content, commit, [&](const std::string& id) {
      return given.id.value_or(id) == id ? std::optional(given.key) : std::nullopt;
    });
    const bool is_other_key = check.reason == "UNKNOWN_KEY" || check.reason == "INVALID_SIGNATURE" ||
                              check.reason == "INVALID_MANIFEST_SIGNATURE";
    if (!is_other_key) return check;
    if (!closest || closest->reason == "UNKNOWN_KEY") closest = std::move(check);
  }
  return *closest;
}

Json evidence_check_json(const EvidenceCheck& check) {
  Json json{{"kind", check.kind},
            {"valid", check.is_valid()},
            {"reason", base::or_null(check.reason)},
            {"verdict", base::or_null(check.verdict)}};
  if (check.execute) json["execute"] = *check.execute;
  return json;
}

}  // namespace proofgate::app
