#include "evidence/trial.hpp"

#include "signing/canonical_json.hpp"

namespace proofgate::evidence {

Json trial_json(const Trial& trial) { return {{"files", trial.files}, {"takesBuild", trial.takes_build}}; }

Trial read_trial(const base::JsonReader& json) {
  const std::vector<std::string> files = base::strings_in(json["files"].json());
  return {{files.begin(), files.end()}, json["takesBuild"].boolean()};
}

Artifact trial_artifact(const Trial& trial) { return {"trial", signing::canonical_hash(trial_json(trial))}; }

bool is_result_of(const Report& report, const Trial& trial) {
  if (report.verdict == Verdict::pass) return !trial.is_partial();
  return std::ranges::any_of(report.artifacts, [wanted = trial_artifact(trial)](const Artifact& artifact) {
    return artifact.id == wanted.id && artifact.sha256 == wanted.sha256;
  });
}

}  // namespace proofgate::evidence
