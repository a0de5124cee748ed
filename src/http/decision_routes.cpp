#include "app/gating/decision_log.hpp"
#include "gate/envelope.hpp"
#include "http/route.hpp"

namespace proofgate::http {
namespace {

// The body is verify_decision's arguments as they are, so it needs no contractVersion.
Response post_decision(const Call& call) {
  const gate::DecisionRequest request = gate::read_decision_request(parse_body(call.request.body));
  return json_response(gate::envelope_json(request, call.service.decide(call.caller, request)));
}

Json checked_json(const Call& call, store::StoredDecision decision) {
  return app::logged_decision_json(app::read_logged(std::move(decision), call.service.keys().lookup()));
}

Response get_decisions(const Call& call) {
  const auto given = [&](const char* name) { return app::Criterion{name, call.request.parameter(name)}; };
  store::DecisionFilter filter = app::decision_filter({.verdict = given("verdict"),
                                                       .outcome = given("outcome"),
                                                       .decider = given("decidedBy"),
                                                       .trials = given("trials"),
                                                       .host = given("host"),
                                                       .conversation = given("conversation"),
                                                       .search = given("search")});
  filter.after = call.cursor();
  filter.limit = call.page_size() + 1;
  Json decisions = Json::array();
  for (auto& decision : call.service.decisions(call.caller, filter))
    decisions.push_back(checked_json(call, std::move(decision)));
  return page_response("decisions", std::move(decisions), call.page_size());
}

Response get_decision(const Call& call) {
  return json_response(checked_json(call, call.service.decision(call.caller, call.id())));
}

}  // namespace

std::vector<Route> decision_routes() {
  return {
      {"POST /api/decisions", post_decision, Lane::judges, app::Role::member},
      {"GET /api/decisions", get_decisions, Lane::storage, app::Role::member},
      {"GET /api/decisions/{id}", get_decision, Lane::storage, app::Role::member},
  };
}

}  // namespace proofgate::http
