#include "evidence/conditions.hpp"

namespace proofgate::evidence {
namespace {

LimitsInForce read_limits_in_force(const base::JsonReader& json) {
  return {json["timeoutSeconds"].integer(), json["memoryBytes"].integer(), json["tasks"].integer(),
          json["diskBytes"].integer(),      json["outputBytes"].integer(), json["enforcement"].text()};
}

Dependencies read_dependencies(const base::JsonReader& json) {
  const auto packages = base::strings_in(json["packages"].json());
  return {json["lockfile"].text(),
          json["lockfileSha256"].text(),
          {packages.begin(), packages.end()},
          base::member(json.json(), "pinned") != false,
          json.json().value("downloads", std::map<std::string, std::string>{}),
          json.json().value("commits", std::set<std::string>{})};
}

}  // namespace

Json conditions_json(const Conditions& conditions) {
  Json json{{"runtime", base::or_null(conditions.runtime)}, {"limits", nullptr}, {"dependencies", nullptr}};
  if (const auto& limits = conditions.limits) {
    json["limits"] = {{"timeoutSeconds", limits->timeout_seconds},
                      {"memoryBytes", limits->memory_bytes},
                      {"tasks", limits->tasks},
                      {"diskBytes", limits->disk_bytes},
                      {"outputBytes", limits->output_bytes},
                      {"enforcement", limits->enforcement}};
  }
  if (const auto& dependencies = conditions.dependencies) {
    json["dependencies"] = {{"lockfile", dependencies->lockfile},   {"lockfileSha256", dependencies->lockfile_sha256},
                            {"packages", dependencies->packages},   {"pinned", dependencies->is_pinned},
                            {"downloads", dependencies->downloads}, {"commits", dependencies->commits}};
  }
  return json;
}

Conditions read_conditions(const base::JsonReader& json) {
  return {base::string_member(json.json(), "runtime"), json["limits"].or_null(read_limits_in_force),
          json["dependencies"].or_null(read_dependencies)};
}

}  // namespace proofgate::evidence
