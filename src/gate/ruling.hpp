#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "gate/assessment.hpp"

namespace proofgate::gate {

// From the most lenient to the strictest. UNKNOWN is a hosted claim check that named no verdict.
enum class Verdict { allow, review, uncertain, unknown, error, block };
constexpr auto enum_names(Verdict) { return std::array{"ALLOW", "REVIEW", "UNCERTAIN", "UNKNOWN", "ERROR", "BLOCK"}; }

enum class Engine { local, hosted };
constexpr auto enum_names(Engine) { return std::array{"local", "hosted"}; }

enum class Surface { dql, sentinel };
constexpr auto enum_names(Surface) { return std::array{"dql", "sentinel"}; }

// One caller's time limit, and its ear for what the gate is waiting on.
struct Call {
  base::Deadline deadline;
  std::function<void(const std::string&)> progress = [](const std::string&) {};
};

struct Remark {
  std::string text;
  // A hosted service may use any word.
  std::string severity = "medium";
};

// What every answer of the gate has. It starts as ERROR, so a path that forgets to decide executes nothing.
struct Ruling {
  Verdict verdict = Verdict::error;
  Engine engine = Engine::local;
  // A service's sandbox made the verdict up.
  bool simulated = false;
  // The caller only wanted to know the verdict.
  bool is_trial = false;
  std::vector<Remark> objections;
  // What was checked exactly and holds, or what a judge or a service gave as its summary.
  std::vector<std::string> grounds;
  std::vector<std::string> models;
  // The hosted service's id for its answer.
  std::string service_id;
  // The id of our signed receipt, once that is stored.
  std::string local_receipt_id;

  bool execute() const { return verdict == Verdict::allow && !simulated && !is_trial; }
  // Never makes the verdict more lenient.
  void tighten(Verdict at_least, Remark why);
  void add_models(const std::vector<std::string>& names);
  std::vector<std::string> objection_texts() const;
};

enum class Remedy { revise_action, fresh_evidence, none };

// An objection in the form that an agent can answer with `in_reply_to`.
struct Repair {
  std::string code;
  // The last part of the objection's id.
  std::string slot;
  std::string message;
  Remedy remedy;
  bool human_required = false;
  // Empty when the objection is about the surface as a whole.
  std::string axis;
  // The words objected to. Empty stands for the action.
  std::string claim;
};

struct AxisResult {
  std::string axis;
  AxisVerdict verdict;
  std::string objection;
};

// The answer on an action.
struct Decision : Ruling {
  Surface surface = Surface::dql;
  std::optional<std::vector<AxisResult>> axes;
  std::vector<Repair> repairs;
  // What only the context said, and the verdict rests on.
  std::vector<std::string> context_facts;
  // Why a seated judge gave no answer, if one did not.
  std::string judge_fault;
  // The judges hold the action for harmless, whether or not it was asked for.
  bool needs_no_request = false;
  // As in Assessment, when the rules gave the answer.
  std::vector<std::size_t> cited_turns;

  // Adds it to the objections, the repairs and its axis, and tightens the verdict.
  void object(const Objection& objection);
  // The user has heard the objections, and said yes. They stay in the record.
  void allow_on_users_word();
  // Turns the answer into an ERROR that no change of plan repairs.
  void fail(const std::string& message, std::string code = "GATE_ERROR");
};

// The answer on a claim or a trade.
struct Appraisal : Ruling {
  // Certainty in the verdict, from 0 to 1.
  std::optional<double> confidence;
  std::chrono::milliseconds duration{0};
  // A service wants payment or a key before it answers. The objection has the prices.
  bool payment_required = false;
  // Of a trade: whether the claim check followed the first step.
  bool second_step = false;
  // Models that a service counted without naming them.
  std::size_t unnamed_models = 0;
  std::string attestation_hash;
  std::string payment_hash;

  void fail(const std::string& message);
  // Adds another check of the same matter. The stricter verdict wins.
  void merge(const Appraisal& other);
};

std::string repair_code(std::string_view name);
Repair axis_repair(std::string_view axis, std::string message);

}  // namespace proofgate::gate
