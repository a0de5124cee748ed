#include "evidence/report.hpp"

#include "base/text.hpp"
#include "evidence/wire_types.hpp"

#include <algorithm>

namespace proofgate::evidence {
namespace {

using base::name_of;
using base::or_null;

constexpr const char* k_tests_from_id = "tests-from";

Json check_json(const Check& check) {
  return {{"id", check.id},
          {"stage", name_of(check.stage)},
          {"title", check.title},
          {"outcome", name_of(check.outcome)},
          {"startedAt", or_null(check.started_at)},
          {"completedAt", or_null(check.completed_at)},
          {"durationMs", or_null(check.duration_ms)},
          {"exitCode", or_null(check.exit_code)},
          {"summary", check.summary}};
}

}  // namespace

std::string Ref::text() const {
  return std::string(type == RefType::pull ? "pull request" : name_of(type)) + " " + value;
}

const Check* Report::find_check(std::string_view id) const {
  const auto found = std::ranges::find(checks, id, &Check::id);
  return found == checks.end() ? nullptr : &*found;
}

const Check* Report::deciding_check() const {
  const auto found =
      std::ranges::find(checks, verdict == Verdict::fail ? Outcome::failed : Outcome::inconclusive, &Check::outcome);
  return found == checks.end() ? nullptr : &*found;
}

bool Report::counts_a_passing_test() const {
  const Check* counted = test_count_check();
  return counted != nullptr && counted->outcome == Outcome::passed;
}

Check tests_from_check(const std::string& commit) {
  return {k_tests_from_id, Stage::test, "Run all the tests of " + commit};
}

std::optional<std::string> tests_from(const Report& report) {
  const Check* check = report.find_check(k_tests_from_id);
  if (check == nullptr) return std::nullopt;
  return check->title.substr(check->title.rfind(' ') + 1);
}

bool is_same_repository(const std::string& left, const std::string& right) {
  return is_github_url(left) ? base::ascii_lower(left) == base::ascii_lower(right) : left == right;
}

Json ref_json(const Ref& ref) { return {{"type", name_of(ref.type)}, {"value", ref.value}}; }

Json subject_json(const Subject& subject) {
  return {{"repositoryUrl", subject.repository_url},
          {"resolvedCommitSha", subject.commit},
          {"resolvedRef", ref_json(subject.ref)},
          {"skill", {{"name", subject.skill.name}, {"version", "1"}, {"hash", subject.skill.hash}}}};
}

Json report_json(const Report& report) {
  Json json = subject_json(report.subject);
  json["contractVersion"] = report.subject.contract_version();
  json["runId"] = report.run_id;
  json["runtimeImageDigest"] = report.runtime_digest;
  json["verdict"] = name_of(report.verdict);
  json["durationMs"] = report.duration_ms;
  json["completedAt"] = report.completed_at;
  json["reasonCode"] = or_null(report.reason_code);
  for (const Check& check : report.checks) json["checks"].push_back(check_json(check));
  for (const Artifact& artifact : report.artifacts) {
    json["artifacts"].push_back({{"id", artifact.id}, {"sha256", artifact.sha256}});
  }
  for (const PlatformControl& control : report.controls) {
    json["platformControls"].push_back({{"control", name_of(control.control)},
                                        {"status", name_of(control.status)},
                                        {"checkId", or_null(control.check_id)}});
  }
  return json;
}

}  // namespace proofgate::evidence
