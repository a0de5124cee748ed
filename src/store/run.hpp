#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "base/time.hpp"
#include "evidence/contract.hpp"
#include "evidence/observations.hpp"
#include "evidence/receipt.hpp"
#include "evidence/trial.hpp"

namespace proofgate::store {

enum class RunStatus { queued, running, completed, timeout, system_error };
constexpr auto enum_names(RunStatus) { return std::array{"QUEUED", "RUNNING", "COMPLETED", "TIMEOUT", "SYSTEM_ERROR"}; }

// Whose run it is.
struct Audience {
  // Empty for a user of this machine.
  std::string caller;
  bool is_public = false;
};

struct RunRequest {
  evidence::Subject subject;
  // The subject's GitHub URL, or the absolute path of a local repository.
  std::string source;
  std::chrono::seconds timeout;
  std::optional<evidence::Contract> contract;
  Audience audience;
  // The commit whose tests stand in for the subject's own.
  std::optional<std::string> tests_from;
  // The folder that was picked.
  std::optional<std::string> project;
  // A hash of the files that it depends on, by which a proof looks for runs to reuse.
  std::optional<std::string> inputs;
  std::optional<evidence::Trial> trial;
  // With `tests_from`, where trusted evidence says it: a worker has no receipts to look in.
  std::optional<std::int64_t> tests_to_pass;
  // With `tests_from`, if only a pull request contains that commit.
  std::optional<evidence::Ref> tests_ref;
  // Several kinds of process share a queue, so the right goes with the run.
  bool may_log_in = false;

  bool is_of_a_folder() const { return source.starts_with('/'); }
};

// As it is stored. The contract and the audience have columns of their own.
std::string request_text(const RunRequest& request);
RunRequest read_request(std::string_view text, std::optional<evidence::Contract> contract, Audience audience);

struct SystemError {
  std::string code;
  std::string message;
  bool retryable;
};

Json system_error_json(const SystemError& error);
SystemError read_system_error(const base::JsonReader& json);

struct SignedReport {
  evidence::Report report;
  evidence::Observations observations;
  evidence::Receipt receipt;
  // One line for each test.
  std::string test_results;
};

using Ending = std::variant<SignedReport, SystemError>;

// How far a run has come.
struct RunState {
  std::string id;
  RunStatus status;
  base::Time created_at;
  std::optional<base::Time> started_at;
  std::optional<base::Time> completed_at;
  std::optional<evidence::Stage> active_stage;
  // 1 is the next to start.
  std::optional<std::int64_t> queue_position;
  std::optional<evidence::Verdict> final_verdict;
  std::optional<SystemError> system_error;

  bool is_final() const { return status != RunStatus::queued && status != RunStatus::running; }
  bool has_receipt() const { return is_final() && status != RunStatus::system_error; }
  std::optional<evidence::Verdict> verdict() const { return final_verdict; }
};

// How a run ends, without when it was created and started.
RunState state_after(const evidence::Report& report);
RunState state_after(const std::string& id, const SystemError& error);

struct Run : RunState {
  RunRequest request;
  // Present exactly when the run has a receipt.
  std::optional<evidence::Report> report;
  evidence::Observations observations;
};

// What a client that polls is shown. The report stays text inside the receipt, since parsing it would cost several
// times the rest of the request.
struct RunView : RunState {
  Audience audience;
  std::optional<evidence::Contract> contract;
  std::optional<evidence::Receipt> receipt;
};

using StageDurations = std::map<evidence::Stage, std::chrono::milliseconds>;

// A line of a list.
struct RunSummary : RunState {
  evidence::Subject subject;
  bool borrows_tests = false;
  Audience audience;
  // Of the RunPair that it is one of.
  std::optional<std::string> pair_id;
  // So far, by the database's clock. Empty unless it is running: a report has the signed ones.
  StageDurations stage_durations;
};

// Two runs of one request.
struct RunPair {
  std::string id;
  std::string baseline_id;
  std::string candidate_id;
};

}  // namespace proofgate::store
