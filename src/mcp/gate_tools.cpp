#include "app/gating/decisions.hpp"
#include "gate/envelope.hpp"
#include "mcp/catalog.hpp"
#include "mcp/markdown.hpp"

namespace proofgate::mcp {
namespace {

ToolResult decision_tool(app::Application& application, const Json& arguments, const gate::Call& call) {
  const auto request = read_arguments(gate::read_decision_request, arguments);
  return json_result(gate::envelope_json(request, app::decide(application, request, call)));
}

ToolResult claim_tool(app::Application& application, const Json& arguments, const gate::Call& call) {
  const auto request = read_arguments(gate::read_claim_request, arguments);
  const gate::Appraisal appraisal = app::verify_claim(application, request, call);
  // As in thoughtproof-mcp, a request for payment is an ordinary result, and so is every failure of a trade.
  return {claim_markdown(request, appraisal), gate::claim_json(appraisal),
          appraisal.verdict == gate::Verdict::error && !appraisal.payment_required};
}

ToolResult trade_tool(app::Application& application, const Json& arguments, const gate::Call& call) {
  const auto request = read_arguments(gate::read_trade_request, arguments);
  const gate::Appraisal appraisal = app::verify_trade(application, request, call);
  return {trade_markdown(request, appraisal), gate::trade_json(appraisal)};
}

ToolResult score_tool(app::Application& application, const Json& arguments, const gate::Call& call) {
  const auto request = read_arguments(gate::read_score_request, arguments);
  const gate::AgentScore score = application.gate().check_agent_score(request, call);
  return {score_markdown(request, score), gate::score_json(request.agent_id, score)};
}

}  // namespace

Tools gate_tools(app::Application& application) {
  const auto bound = [&](auto tool) { return std::bind_front(tool, std::ref(application)); };
  return {{"verify_decision", bound(decision_tool)},
          {"verify_before_action", bound(decision_tool)},
          {"verify_claim", bound(claim_tool)},
          {"verify_trade", bound(trade_tool)},
          {"check_agent_score", bound(score_tool)}};
}

}  // namespace proofgate::mcp
