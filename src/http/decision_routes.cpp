#include "app/gating/decisions.hpp"
#include "gate/envelope.hpp"
#include "http/route.hpp"

namespace proofgate::http {
namespace {

// The body is verify_decision's arguments as they are, so it needs no contractVersion.
Response post_decision(const Call& call) {
  const gate::DecisionRequest request = gate::read_decision_request(parse_body(call.request.body));
  return json_response(gate::envelope_json(request, call.service.decide(call.caller, request)));
}

Response get_decisions(const Call& call) {
  Json decisions = Json::array();
  for (const auto& decision : call.service.decisions(call.caller, {call.cursor(), call.page_size() + 1})) {
    decisions.push_back(app::stored_decision_json(decision));
  }
  return page_response("decisions", std::move(decisions), call.page_size());
}

Response get_decision(const Call& call) {
  return json_response(app::stored_decision_json(call.service.decision(call.caller, call.id())));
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
