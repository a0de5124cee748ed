#include "app/evidence_check.hpp"
#include "app/evidence_lookup.hpp"
#include "app/keys/accepted_keys.hpp"
#include "app/proofs/proof_queue.hpp"
#include "app/proofs/proof_work.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "app/runs/inspection.hpp"
#include "app/runs/run_json.hpp"
#include "app/runs/run_lookup.hpp"
#include "app/service/remote_server.hpp"
#include "app/work/run_queue.hpp"
#include "base/json_reader.hpp"
#include "mcp/catalog.hpp"

namespace proofgate::mcp {
namespace {

using std::chrono::seconds;

// Hosts give up on a call after 60 s, so a longer run answers with its id and goes on in the background.
constexpr seconds k_answer_within{55};
constexpr seconds k_default_wait{45};
constexpr store::Capacity k_run_capacity{.active = 1, .waiting = 16};

constexpr const char* k_dirty_note =
    "The working tree has uncommitted changes. Only the commit counts; `worktree` takes them.";

// The arguments of all these tools.
struct RunnerArguments {
  explicit RunnerArguments(const Json& arguments) {
    const base::JsonReader reader(arguments);
    const auto given = [&](const char* name) {
      return !base::member(arguments, name).is_null() && arguments[name] != Json("");
    };
    for (const auto& [name, target] : {std::pair{"source", &source},
                                       {"ref", &ref},
                                       {"project", &project},
                                       {"testsFrom", &tests_from},
                                       {"base", &base_ref},
                                       {"id", &id},
                                       {"commit", &commit},
                                       {"publicKey", &public_key}}) {
      if (given(name)) *target = reader[name].text(1, 4096);
    }
    const auto duration = [&](const char* name, seconds min, seconds max) {
      const seconds value(reader[name].integer());
      if (value < min || value > max) reader[name].fail(fmt::format("must be from {} to {}", min.count(), max.count()));
      return value;
    };
    if (given("timeoutSeconds")) timeout = duration("timeoutSeconds", seconds(1), app::k_max_timeout);
    if (given("waitSeconds")) wait = duration("waitSeconds", seconds(0), k_answer_within);
    if (given("worktree")) wants_working_tree = reader["worktree"].boolean();
    if (given("receipt"))
      receipt = arguments["receipt"].is_object() ? base::dump_json(arguments["receipt"]) : reader["receipt"].text();
  }

  static RunnerArguments read(const Json& arguments) {
    return read_arguments([](const Json& json) { return RunnerArguments(json); }, arguments);
  }

  std::optional<std::string> source, ref, project, tests_from, base_ref, id, commit, public_key, receipt;
  std::optional<seconds> timeout;
  seconds wait = k_default_wait;
  bool wants_working_tree = false;
};

const std::string& required_argument(const std::optional<std::string>& value, std::string_view name) {
  if (!value) throw InvalidArguments(fmt::format("the argument \"{}\" is required", name));
  return *value;
}

source::Location location_argument(const RunnerArguments& arguments) {
  return source::parse_location(required_argument(arguments.source, "source"), arguments.project);
}

std::optional<std::string> ref_argument(const RunnerArguments& arguments) {
  return source::ref_or_working_tree(location_argument(arguments), arguments.ref, arguments.wants_working_tree);
}

// With PROOFGATE_SERVER set, GitHub repositories are verified there. A server cannot read this machine's folders.
class RunnerTools {
 public:
  explicit RunnerTools(app::Application& application) : application_(application), queue_(application, k_run_capacity) {
    if (const auto url = base::variable("PROOFGATE_SERVER")) server_.emplace(application, *url);
  }

  ToolResult inspect_repository(const RunnerArguments& arguments, const gate::Call& call) {
    const source::Location location = location_argument(arguments);
    const base::Deadline deadline = call.deadline.within(k_answer_within);
    if (server_ && !location.is_local()) {
      Json json = server_->inspect(location, arguments.ref, deadline);
      json["notes"] = Json::array();
      return json_result(std::move(json));
    }
    const auto result = app::inspect(application_, location, arguments.ref, deadline);
    Json json = app::inspection_json(result);
    json["notes"] = Json::array();
    if (result.target && result.target->has_uncommitted_changes) json["notes"].push_back(k_dirty_note);
    return json_result(std::move(json));
  }

  ToolResult verify_repository(const RunnerArguments& arguments, const gate::Call& call) {
    const source::Location location = location_argument(arguments);
    const auto ref = ref_argument(arguments);
    const base::Deadline wait_ends = call.deadline.within(arguments.wait);
    const base::Deadline deadline = call.deadline.within(k_answer_within);
    if (server_ && !location.is_local()) {
      const std::string id = server_->submit(server_->resolve(location, ref, arguments.tests_from, deadline), deadline);
      return json_result(awaited_run(*server_, id, wait_ends, call));
    }
    const app::Target target = app::resolve_target(application_, location, ref, arguments.tests_from, deadline);
    const auto [intake, id] =
        queue_.submit({target.run_request(arguments.timeout.value_or(application_.configuration().timeout))});
    if (intake == store::Intake::queue_full) {
      throw base::Error(
          fmt::format("{} runs are waiting already. Try again when one has finished.", k_run_capacity.waiting));
    }
    Json json = awaited_run(queue_, id, wait_ends, call);
    if (target.has_uncommitted_changes) json["notes"].push_back(k_dirty_note);
    if (server_) json["notes"].push_back("A folder is verified on this machine, and not on the server.");
    return json_result(std::move(json));
  }

  ToolResult get_run(const RunnerArguments& arguments, const gate::Call& call) {
    const std::string& id = required_argument(arguments.id, "id");
    const base::Deadline wait_ends = call.deadline.within(arguments.wait);
    if (server_ && !app::find_run(application_, id)) return json_result(awaited_run(*server_, id, wait_ends, call));
    return json_result(awaited_run(queue_, app::require_run(application_, id).id, wait_ends, call));
  }

  ToolResult prove_change(const RunnerArguments& arguments, const gate::Call& call) {
    const base::Deadline wait_ends = call.deadline.within(arguments.wait);
    const base::Deadline deadline = call.deadline.within(k_answer_within);
    const app::ProofOrder order{location_argument(arguments), required_argument(arguments.base_ref, "base"),
                                ref_argument(arguments), arguments.timeout};
    const auto [intake, id] = proofs_.submit({app::resolve_proof(application_, order, deadline)});
    if (intake == store::Intake::queue_full)
      throw base::Error("Too many proofs are open. Try again when one has its verdict.");
    const bool is_dirty = app::leaves_changes_out(application_, order, deadline);
    Json json = awaited_proof(id, wait_ends);
    if (is_dirty) json["notes"].push_back(k_dirty_note);
    if (server_) json["notes"].push_back("A proof is made on this machine, and not on the server.");
    return json_result(std::move(json));
  }

  ToolResult get_proof(const RunnerArguments& arguments, const gate::Call& call) {
    const auto stored = app::find_stored_proof(application_, required_argument(arguments.id, "id"));
    if (!stored) throw base::UsageError(fmt::format("There is no proof {}.", *arguments.id));
    return json_result(awaited_proof(stored->id, call.deadline.within(arguments.wait)));
  }

  ToolResult verify_receipt(const RunnerArguments& arguments, const gate::Call& /*call*/) {
    if (arguments.receipt.has_value() == arguments.id.has_value())
      throw InvalidArguments(R"(give either "receipt" or "id")");
    const std::string content =
        arguments.receipt ? *arguments.receipt
                          : app::receipt_of(application_, app::require_evidence(application_, *arguments.id)).text;
    app::CheckRequest request{.content = content,
                              .commit = arguments.commit,
                              .tests_from = arguments.tests_from,
                              .project = arguments.project,
                              .base = arguments.base_ref,
                              .names = {.key = "`publicKey`"}};
    if (arguments.public_key) request.keys.push_back({.key = signing::PublicKey::from_pem(*arguments.public_key)});
    const auto check = app::check_evidence(request, app::accepted_keys(application_));
    return json_result(app::explained_check_json(check));
  }

 private:
  // From the queue, or from the server.
  template <typename Runs>
  static Json awaited_run(Runs& runs, const std::string& id, const base::Deadline& wait_ends, const gate::Call& call) {
    std::string reported;
    const auto report = [&](const store::Run& run) {
      std::string state = fmt::format("Run {}: {}", id,
                                      run.active_stage ? base::name_of(*run.active_stage) : base::name_of(run.status));
      if (state != reported) call.progress(reported = std::move(state));
    };
    const auto found = runs.wait_for(id, wait_ends, report);
    if (!found) throw base::UsageError(fmt::format("There is no run {}.", id));
    const store::Run& run = *found;
    Json json = app::run_json_with_observations(run);
    Json& notes = json["notes"] = Json::array();
    for (const evidence::Finding& finding : run.observations.findings) notes.push_back(finding.message());
    if (std::is_same_v<Runs, app::RunQueue> && run.report && run.report->reason_code == "TIMEOUT")
      notes.push_back("`timeoutSeconds` gives a run more time.");
    if (!run.is_final()) notes.push_back(fmt::format("There is no verdict yet. Call get_run with the id {}.", id));
    return json;
  }

  Json awaited_proof(const std::string& id, const base::Deadline& wait_ends) {
    const store::StoredProof stored = proofs_.wait_for(id, wait_ends);
    Json json = app::stored_proof_json(stored, app::accepted_keys(application_));
    if (!stored.attestation)
      json["notes"].push_back(fmt::format("There is no verdict yet. Call get_proof with the id {}.", id));
    return json;
  }

  app::Application& application_;
  app::RunQueue queue_;
  app::ProofQueue proofs_{application_, queue_};
  std::optional<app::RemoteServer> server_;
};

}  // namespace

Tools runner_tools(app::Application& application) {
  const auto tools = std::make_shared<RunnerTools>(application);
  const auto bound = [&](auto method) -> Tool {
    return [tools, method](const Json& arguments, const gate::Call& call) {
      return (*tools.*method)(RunnerArguments::read(arguments), call);
    };
  };
  return {{"inspect_repository", bound(&RunnerTools::inspect_repository)},
          {"verify_repository", bound(&RunnerTools::verify_repository)},
          {"get_run", bound(&RunnerTools::get_run)},
          {"prove_change", bound(&RunnerTools::prove_change)},
          {"get_proof", bound(&RunnerTools::get_proof)},
          {"verify_receipt", bound(&RunnerTools::verify_receipt)}};
}

}  // namespace proofgate::mcp
