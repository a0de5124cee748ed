#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "evidence/report.hpp"
#include "evidence/wire_types.hpp"

namespace proofgate::evidence {
namespace {

using base::JsonReader;

Check read_check(const JsonReader& json) {
  return {.id = json["id"].text(1, 64),
          .stage = json["stage"].named<Stage>(),
          .title = json["title"].text(1, 160),
          .outcome = json["outcome"].named<Outcome>(),
          .started_at = json["startedAt"].or_null(read_time),
          .completed_at = json["completedAt"].or_null(read_time),
          .duration_ms = json["durationMs"].or_null([](const JsonReader& value) { return value.integer(0); }),
          .exit_code = json["exitCode"].or_null([](const JsonReader& value) { return value.integer(); }),
          .summary = json["summary"].text(0, k_max_summary_units)};
}

Artifact read_artifact(const JsonReader& json) {
  json.closed({"id", "sha256"});
  return {read_slug(json["id"]), read_sha256(json["sha256"])};
}

PlatformControl read_control(const JsonReader& json, const Report& report) {
  json.closed({"control", "status", "checkId"});
  PlatformControl control{json["control"].named<Control>(), json["status"].named<ControlStatus>(),
                          json["checkId"].or_null([](const JsonReader& value) { return value.text(1, 64); })};
  if (control.control == Control::command_allowlist) {
    if (control.check_id) json.fail("may not name a check");
    return control;
  }
  const Check* check = report.find_check(control.check_id.value_or(""));
  const Stage stage = control.control == Control::build_network_disabled ? Stage::build : Stage::test;
  if (check == nullptr || check->stage != stage) json.fail("must name a check of its own stage");
  return control;
}

template <typename Item, typename Key>
bool has_repeats(const std::vector<Item>& items, Key Item::* key) {
  std::set<Key> seen;
  return !std::ranges::all_of(items, [&](const Item& item) { return seen.insert(item.*key).second; });
}

bool checks_support_verdict(const Report& report) {
  if (report.verdict != Verdict::pass) return report.deciding_check() != nullptr;
  const auto harmless = [](Outcome outcome) { return outcome == Outcome::passed || outcome == Outcome::skipped; };
  return std::ranges::all_of(report.checks, harmless, &Check::outcome) &&
         std::ranges::count(report.controls, ControlStatus::violated, &PlatformControl::status) == 0;
}

}  // namespace

Ref read_ref(const JsonReader& json) {
  const auto type = json["type"].named<RefType>();
  const JsonReader value = json["value"];
  if (type == RefType::pull && !RE2::FullMatch(value.text(), R"([1-9]\d{0,9})"))
    value.fail("must be a pull request's number");
  return {type, type == RefType::commit ? read_commit(value) : value.text(1, 255)};
}

Subject read_subject(const JsonReader& json) {
  Subject subject;
  subject.repository_url = json["repositoryUrl"].text();
  if (!is_github_url(subject.repository_url) && !subject.repository_url.starts_with("local:")) {
    json["repositoryUrl"].fail("must be https://github.com/OWNER/NAME");
  }
  subject.commit = read_commit(json["resolvedCommitSha"]);
  subject.ref = read_ref(json["resolvedRef"]);
  const JsonReader skill = json["skill"];
  subject.skill.name = read_slug(skill["name"]);
  skill["version"].expect("1");
  subject.skill.hash = read_sha256(skill["hash"]);
  return subject;
}

Report read_report(const JsonReader& json) {
  Report report{.run_id = read_uuid(json["runId"]),
                .subject = read_subject(json),
                .runtime_digest = read_digest(json["runtimeImageDigest"]),
                .verdict = json["verdict"].named<Verdict>(),
                .duration_ms = json["durationMs"].integer(0),
                .completed_at = read_time(json["completedAt"]),
                .reason_code = json["reasonCode"].or_null([](const JsonReader& value) { return value.text(1); })};
  json["contractVersion"].expect(report.subject.contract_version());
  for (const JsonReader& check : json["checks"].items(1)) report.checks.push_back(read_check(check));
  if (const auto artifacts = json.find("artifacts")) {
    for (const JsonReader& artifact : artifacts->items(0, 32)) report.artifacts.push_back(read_artifact(artifact));
  }
  if (const auto controls = json.find("platformControls")) {
    for (const JsonReader& control : controls->items(0, 3)) report.controls.push_back(read_control(control, report));
  }
  if (has_repeats(report.checks, &Check::id) || has_repeats(report.artifacts, &Artifact::id) ||
      has_repeats(report.controls, &PlatformControl::control)) {
    json.fail("repeats a check, an artifact or a control");
  }
  if (!checks_support_verdict(report)) json.fail("has a verdict that its checks do not support");
  return report;
}

}  // namespace proofgate::evidence
