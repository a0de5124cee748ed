#include "proof/proof.hpp"

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "results/collection.hpp"

namespace proofgate::proof {
namespace {

using base::JsonReader;

constexpr std::array k_lists{std::pair{"proving", &Judgement::proving}, std::pair{"broken", &Judgement::broken},
                             std::pair{"disputed", &Judgement::disputed},
                             std::pair{"failingBefore", &Judgement::failing_before},
                             std::pair{"flaky", &Judgement::flaky}};

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string first_name_of(const Tests& tests) {
  return fmt::format("{}{}", base::head(tests.front().name, 80), tests.size() > 1 ? ", …" : ".");
}

std::string first_sentence_of(const Judgement& judgement) {
  const auto passed = static_cast<std::size_t>(judgement.counts.passed);
  switch (judgement.verdict) {
    case Verdict::proven:
      return fmt::format("{} without the change; {}.", counted(judgement.proving.size(), "test fails", "tests fail"),
                         counted(passed - std::min(passed, judgement.proving.size()), "still passes", "still pass"));
    case Verdict::holds:
      return fmt::format("{}, and none tells the change from the base.", counted(passed, "test passes", "tests pass"));
    case Verdict::review:
      return fmt::format("It passes only because {} changed, skipped or removed: {}",
                         counted(judgement.disputed.size(), "test was", "tests were"),
                         first_name_of(judgement.disputed));
    case Verdict::broken:
      return fmt::format("{}: {}", counted(judgement.broken.size(), "new failure", "new failures"),
                         first_name_of(judgement.broken));
    default:
      return std::string(base::head(base::cut(judgement.reason, "\n").first, 300));
  }
}

Commit read_proof_commit(const JsonReader& json) {
  return {evidence::read_commit(json["commit"]),
          {json["ref"]["type"].named<evidence::RefType>(), json["ref"]["value"].text()}};
}

}  // namespace

std::string summary_of(const Judgement& judgement) {
  return fmt::format("{}. {}", base::name_of(judgement.verdict), grounds_of(judgement));
}

std::string grounds_of(const Judgement& judgement) {
  std::string line = first_sentence_of(judgement);
  if (!judgement.failing_before.empty()) line += fmt::format(" {} failed before.", judgement.failing_before.size());
  if (!judgement.flaky.empty()) line += fmt::format(" {} flaky.", counted(judgement.flaky.size(), "is", "are"));
  return line;
}

std::string_view in_words(Side side) {
  constexpr std::array k_words{"the base", "the change", "the change under the base's tests",
                               "the base under the change's tests"};
  return k_words.at(static_cast<std::size_t>(side));
}

Json commit_json(const Commit& commit) { return {{"commit", commit.id}, {"ref", evidence::ref_json(commit.ref)}}; }

Json runs_json(const std::vector<RunUsed>& runs) {
  Json json = Json::array();
  for (const RunUsed& run : runs) {
    json.push_back({{"side", base::name_of(run.side)},
                    {"id", run.id},
                    {"receiptHash", run.receipt_hash},
                    {"project", base::or_null(run.project)},
                    {"reused", run.is_reused},
                    {"rerun", run.is_rerun}});
  }
  return json;
}

Json judgement_json(const Judgement& judgement) {
  const bool has_reason = !judgement.reason_code.empty();
  Json json{{"verdict", base::name_of(judgement.verdict)},
            {"summary", summary_of(judgement)},
            {"reasonCode", has_reason ? Json(judgement.reason_code) : Json()},
            {"reason", has_reason ? Json(judgement.reason) : Json()},
            {"tests", evidence::test_counts_json(judgement.counts)},
            {"notes", judgement.notes}};
  for (const auto& [list, member] : k_lists) {
    json[list] = results::distinct_names(judgement.*member);
    Json& details = json["details"][list] = Json::array();
    for (const auto& [name, file, message] : judgement.*member)
      details.push_back({{"name", name}, {"file", file}, {"message", message}});
  }
  return json;
}

Json proof_json(const Proof& proof) {
  Json json = judgement_json(proof);
  json.update({{"id", proof.id},
               {"repositoryUrl", proof.repository_url},
               {"base", commit_json(proof.base)},
               {"change", commit_json(proof.change)},
               {"project", base::or_null(proof.project)},
               {"diffs", Json::array()},
               {"runs", runs_json(proof.runs)},
               {"completedAt", proof.completed_at}});
  for (const auto& [path, text] : proof.diffs) json["diffs"].push_back({{"path", path}, {"diff", text}});
  return json;
}

Proof read_proof(const JsonReader& json) {
  Proof proof;
  proof.id = evidence::read_uuid(json["id"]);
  proof.verdict = json["verdict"].named<Verdict>();
  proof.reason_code = base::string_member(json.json(), "reasonCode").value_or("");
  proof.reason = base::string_member(json.json(), "reason").value_or("");
  proof.repository_url = json["repositoryUrl"].text();
  proof.base = read_proof_commit(json["base"]);
  proof.change = read_proof_commit(json["change"]);
  proof.project = base::string_member(json.json(), "project");
  const JsonReader counts = json["tests"];
  proof.counts = {counts["passed"].integer(0), counts["failed"].integer(0), counts["skipped"].integer(0)};
  proof.notes = base::strings_in(json["notes"].json());
  proof.completed_at = evidence::read_time(json["completedAt"]);
  for (const auto& [list, member] : k_lists) {
    for (const JsonReader& test : json["details"][list].items())
      (proof.*member).push_back({test["name"].text(), test["file"].text(), test["message"].text()});
  }
  if ((proof.verdict == Verdict::broken && proof.broken.empty()) ||
      (proof.verdict == Verdict::review && proof.disputed.empty()))
    json["verdict"].fail("needs a test that caused it");
  for (const JsonReader& diff : json["diffs"].items())
    proof.diffs.push_back({diff["path"].text(), diff["diff"].text()});
  for (const JsonReader& run : json["runs"].items()) {
    proof.runs.push_back({run["side"].named<Side>(), run["id"].text(), run["receiptHash"].text(),
                          base::string_member(run.json(), "project"), run["reused"].boolean(), run["rerun"].boolean()});
  }
  return proof;
}

}  // namespace proofgate::proof
