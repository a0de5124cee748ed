#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.hpp"
#include "base/json_reader.hpp"

namespace proofgate::evidence {

constexpr const char* k_contract_version = "1.0";
// Allows any skill. Only what 1.0 cannot say carries this version.
constexpr const char* k_later_contract_version = "1.1";
// The only one that contract 1.0 has.
constexpr const char* k_first_skill_name = "node-typescript";
constexpr std::size_t k_max_summary_units = 2000;

enum class Verdict { pass, fail, inconclusive };
constexpr auto enum_names(Verdict) { return std::array{"PASS", "FAIL", "INCONCLUSIVE"}; }

enum class Stage { repository, sandbox, install, build, test, receipt };
constexpr auto enum_names(Stage) { return std::array{"REPOSITORY", "SANDBOX", "INSTALL", "BUILD", "TEST", "RECEIPT"}; }

enum class Outcome { pending, running, passed, failed, skipped, inconclusive };
constexpr auto enum_names(Outcome) {
  return std::array{"PENDING", "RUNNING", "PASSED", "FAILED", "SKIPPED", "INCONCLUSIVE"};
}

// A pull request's value is its number. Anyone may open one, so its commit is not the repository's own.
enum class RefType { branch, tag, commit, pull };
constexpr auto enum_names(RefType) { return std::array{"branch", "tag", "commit", "pull"}; }

enum class Control { command_allowlist, build_network_disabled, test_network_disabled };
constexpr auto enum_names(Control) {
  return std::array{"COMMAND_ALLOWLIST", "BUILD_NETWORK_DISABLED", "TEST_NETWORK_DISABLED"};
}

enum class ControlStatus { enforced, violated };
constexpr auto enum_names(ControlStatus) { return std::array{"ENFORCED", "VIOLATED"}; }

struct Ref {
  RefType type;
  std::string value;

  // Such as "branch main" or "pull request 7".
  std::string text() const;
};

// What fixes a run's commands and settings. Its version is 1.
struct Skill {
  std::string hash;
  std::string name = k_first_skill_name;

  bool operator==(const Skill&) const = default;
  std::string text() const { return name + "@1"; }
  const char* contract_version() const {
    return name == k_first_skill_name ? k_contract_version : k_later_contract_version;
  }
};

// What a run is about.
struct Subject {
  // https://github.com/OWNER/NAME, or local:NAME when nobody checked that GitHub has the commit.
  std::string repository_url;
  std::string commit;
  Ref ref;
  Skill skill;

  const char* contract_version() const {
    return ref.type == RefType::pull ? k_later_contract_version : skill.contract_version();
  }
};

// Times stay text, because they are hashed as written.
struct Check {
  std::string id;
  Stage stage;
  std::string title;
  Outcome outcome = Outcome::pending;
  std::optional<std::string> started_at;
  std::optional<std::string> completed_at;
  std::optional<std::int64_t> duration_ms;
  std::optional<std::int64_t> exit_code;
  std::string summary;
};

struct Artifact {
  std::string id;
  std::string sha256;
};

struct PlatformControl {
  Control control;
  ControlStatus status;
  std::optional<std::string> check_id;
};

struct Report {
  std::string run_id;
  Subject subject;
  std::string runtime_digest = "sha256:" + std::string(64, '0');
  Verdict verdict = Verdict::inconclusive;
  std::vector<Check> checks;
  std::vector<Artifact> artifacts;
  std::vector<PlatformControl> controls;
  std::int64_t duration_ms = 0;
  std::string completed_at;
  std::optional<std::string> reason_code;

  const Check* find_check(std::string_view id) const;
  // The check that made the verdict FAIL or INCONCLUSIVE.
  const Check* deciding_check() const;
  // The check `tests-counted`, which a ProofRunner's report lacks.
  const Check* test_count_check() const { return find_check("tests-counted"); }
  bool counts_a_passing_test() const;
};

// A run of another commit's tests has this check, whose title names that commit however early the run stopped.
Check tests_from_check(const std::string& commit);
// The commit that a run took its tests from. Nothing for an ordinary run.
std::optional<std::string> tests_from(const Report& report);

// GitHub reads its names in any letter case.
bool is_same_repository(const std::string& left, const std::string& right);

Json ref_json(const Ref& ref);
Json subject_json(const Subject& subject);
Json report_json(const Report& report);

// These apply every rule of the wire contract, and throw base::JsonError on the first that is broken.
Ref read_ref(const base::JsonReader& json);
Subject read_subject(const base::JsonReader& json);
Report read_report(const base::JsonReader& json);

}  // namespace proofgate::evidence
