#pragma once

#include <string>

#include "gate/reputation/agent_score.hpp"
#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::mcp {

// The text blocks of the tools that thoughtproof-mcp answers in Markdown.
std::string claim_markdown(const gate::ClaimRequest& request, const gate::Appraisal& appraisal);
std::string trade_markdown(const gate::TradeRequest& request, const gate::Appraisal& appraisal);
std::string score_markdown(const gate::ScoreRequest& request, const gate::AgentScore& score);

}  // namespace proofgate::mcp
