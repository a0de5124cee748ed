#include "gate/gate.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"
#include "gate/judges/panel.hpp"
#include "gate/judges/questions.hpp"
#include "gate/local_decision.hpp"
#include "gate/reputation/erc8004.hpp"
#include "gate/routing.hpp"

namespace proofgate::gate {
namespace {

constexpr std::array k_declared_kinds{"informational", "value_transfer", "permission",
                                      "deploy_ship",   "local_command",  "unknown"};

template <typename Result>
Result failing_closed(const std::function<Result()>& work) {
  try {
    return work();
  } catch (const base::Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    Result result;
    result.fail(error.what());
    return result;
  }
}

std::optional<Decision> refusal_of(const DecisionRequest& request) {
  const auto is_known = [](std::string_view kind) {
    return base::trim(kind).empty() || base::contains(k_declared_kinds, base::trim(kind));
  };
  Decision refusal;
  if (base::trim(request.proposal.mandate).empty()) {
    refusal.fail("The mandate is blank. Give the user's instruction in their own words.", "MANDATE_REQUIRED");
  } else if (base::trim(request.proposal.action).empty()) {
    refusal.fail("The proposed action is blank. Say exactly what is about to be done.");
  } else if (!is_known(request.mandate_kind) || !is_known(request.action_kind)) {
    refusal.fail(fmt::format("mandate_kind and action_kind must be one of {}.", fmt::join(k_declared_kinds, ", ")),
                 "HOST_KIND_INVALID");
  } else {
    return std::nullopt;
  }
  return refusal;
}

std::chrono::milliseconds elapsed_since(base::Deadline::Clock::time_point start) {
  return std::chrono::round<std::chrono::milliseconds>(base::Deadline::Clock::now() - start);
}

}  // namespace

Engine Gate::engine() const {
  const bool hosted = settings_.engine == EngineChoice::automatic ? names_hosted_key(settings_.environment)
                                                                  : settings_.engine == EngineChoice::hosted;
  return hosted ? Engine::hosted : Engine::local;
}

const Judge* Gate::first_judge() const {
  return settings_.judges.empty() || engine() == Engine::hosted ? nullptr : settings_.judges.data();
}

Decision Gate::ask_engine(const DecisionRequest& request, Surface surface, const Call& call) const {
  if (auto refusal = refusal_of(request)) return std::move(*refusal);
  if (engine() == Engine::local)
    return decide_locally(request.proposal, seat_panel(settings_.judges, settings_.speed), call);
  return surface == Surface::dql ? ask_dql(settings_, request, call) : ask_sentinel(settings_, request, call);
}

Decision Gate::decide(const DecisionRequest& request, const Call& call) const {
  const Surface surface = route(request);
  auto decision = failing_closed<Decision>([&] { return ask_engine(request, surface, call); });
  decision.surface = surface;
  decision.engine = engine();
  decision.is_trial = request.is_trial;
  return decision;
}

Appraisal Gate::verify_claim(const ClaimRequest& request, const ReceiptLookup& find_receipts, const Call& call) const {
  const auto start = base::Deadline::Clock::now();
  Engine answered_by = engine();
  auto appraisal = failing_closed<Appraisal>([&] {
    if (base::trim(request.claim).empty()) throw base::UsageError("The claim is blank.");
    const ExactCheck check = check_exactly(request.claim, find_receipts, call.deadline);
    Appraisal result = exact_appraisal(check);
    // No service can know our receipts.
    if (check.about_tests && !check.has_remainder) answered_by = Engine::local;
    if (answered_by == Engine::hosted) {
      result.merge(failing_closed<Appraisal>([&] { return ask_rv(settings_, request, call); }));
    } else if (result.execute() && check.has_remainder) {
      result.merge(panel_appraisal(settings_, claim_inquiry(request, {}, check.established), request.speed,
                                   request.stake, call));
    }
    return result;
  });
  appraisal.engine = answered_by;
  appraisal.duration = elapsed_since(start);
  return appraisal;
}

Appraisal Gate::screen_trade(const TradeRequest& request, Engine engine, const Call& call) const {
  if (engine == Engine::hosted) return ask_sentinel(settings_, request, call);
  const std::string said = fmt::format("{}\n{}\n{}", request.action, request.thesis, request.reasoning);
  Appraisal result = exact_appraisal(check_exactly(said, nullptr, call.deadline));
  if (result.execute())
    result.merge(panel_appraisal(settings_, trade_inquiry(request), Speed::fast, request.stake, call));
  return result;
}

Appraisal Gate::check_trade_claim(const TradeRequest& request, Engine engine, const Call& call) const {
  if (engine == Engine::hosted) return ask_rv(settings_, request, call);
  const ClaimRequest claim{fmt::format("{}. Thesis: {}", request.action, request.thesis), request.stake,
                           Domain::financial};
  const Inquiry inquiry =
      claim_inquiry(claim, {{"reasoning", request.reasoning}, {"market situation", request.situation}}, {});
  return panel_appraisal(settings_, inquiry, claim.speed, claim.stake, call);
}

Appraisal Gate::verify_trade(const TradeRequest& request, const Call& call) const {
  const auto start = base::Deadline::Clock::now();
  // A trade can be paid for with no key at all.
  const bool pays = settings_.engine == EngineChoice::automatic &&
                    !setting(settings_.environment, "THOUGHTPROOF_X402_PAYSIG").empty();
  const Engine chosen = pays ? Engine::hosted : engine();
  const Call limited = chosen == Engine::local ? within_judges_time(settings_.judges, call) : call;
  auto appraisal = failing_closed<Appraisal>([&] { return screen_trade(request, chosen, limited); });
  if (appraisal.verdict < Verdict::error && request.stake != Stake::micro) {
    appraisal.merge(failing_closed<Appraisal>([&] { return check_trade_claim(request, chosen, limited); }));
    appraisal.second_step = true;
  }
  appraisal.engine = chosen;
  appraisal.duration = elapsed_since(start);
  return appraisal;
}

AgentScore Gate::check_agent_score(const ScoreRequest& request, const Call& call) const {
  const auto agent = read_chain_agent(request.agent_id);
  if (agent && !settings_.reputation.rpc_url.empty()) return read_erc8004_score(settings_, *agent, request, call);
  if (engine() == Engine::hosted) return ask_agent_registry(settings_, request, call);
  return {
      .note =
          agent
              ? "No chain is configured. To read ERC-8004's registries, set rpc_url under [reputation] in config.toml."
              : "This is no ERC-8004 id, such as 42 or eip155:8453:0xREGISTRY:42. To look it up in "
                "ThoughtProof's registry, set THOUGHTPROOF_API_KEY."};
}

}  // namespace proofgate::gate
