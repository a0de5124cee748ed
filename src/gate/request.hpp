#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "gate/assessment.hpp"

namespace proofgate::gate {

// In UTF-16 code units, for each text of a request.
constexpr std::size_t k_max_text_units = 200'000;

enum class Mode { automatic, dql, sentinel };
constexpr auto enum_names(Mode) { return std::array{"auto", "dql", "sentinel"}; }

enum class Stake { micro, low, medium, high, critical };
constexpr auto enum_names(Stake) { return std::array{"micro", "low", "medium", "high", "critical"}; }

enum class Domain { financial, medical, legal, code, general };
constexpr auto enum_names(Domain) { return std::array{"financial", "medical", "legal", "code", "general"}; }

enum class Speed { fast, standard, deep };
constexpr auto enum_names(Speed) { return std::array{"fast", "standard", "deep"}; }

// In every request, an empty text stands for an argument that was not given.
struct DecisionRequest {
  Proposal proposal;
  Mode mode = Mode::automatic;
  std::string in_reply_to;
  std::string quote;
  // As the host declared them. An unknown kind is answered with an error envelope, so these stay text.
  std::string mandate_kind;
  std::string action_kind;
  // The answer never executes, and so spends nothing. The receipt says so itself, outside the request's hash.
  bool is_trial = false;
};

struct ClaimRequest {
  std::string claim;
  Stake stake = Stake::medium;
  Domain domain = Domain::general;
  Speed speed = Speed::standard;
};

struct TradeRequest {
  std::string action;
  std::string thesis;
  std::string reasoning;
  std::string situation;
  Stake stake = Stake::high;
};

struct ScoreRequest {
  std::string agent_id;
  std::string domain;
  std::string tag;
  std::vector<std::string> trusted_reviewers;
};

// These read a tool's arguments and drop unknown ones. They throw base::UsageError.
DecisionRequest read_decision_request(const Json& arguments);
ClaimRequest read_claim_request(const Json& arguments);
TradeRequest read_trade_request(const Json& arguments);
ScoreRequest read_score_request(const Json& arguments);

// What a receipt's hash covers: the arguments, less those that are empty or have their default.
Json request_json(const DecisionRequest& request);
Json request_json(const ClaimRequest& request);
Json request_json(const TradeRequest& request);

// Throws base::UsageError when a text of `request_json` is past the limit.
void check_text_limits(const Json& arguments);

}  // namespace proofgate::gate
