#include "gate/request.hpp"

#include <fmt/ranges.h>

#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "gate/reputation/abi.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_name_units = 256;
constexpr std::size_t k_max_trusted_reviewers = 500;

// Models often send null for an argument that they mean to leave out.
std::optional<base::JsonReader> given_argument(const base::JsonReader& arguments, std::string_view name) {
  auto found = arguments.find(name);
  return found && !found->json().is_null() ? found : std::nullopt;
}

std::string required_text(const base::JsonReader& arguments, std::string_view name,
                          std::size_t limit = k_max_text_units) {
  if (!given_argument(arguments, name)) throw base::UsageError(fmt::format("the argument \"{}\" is required", name));
  return arguments[name].text(1, limit);
}

std::string optional_text(const base::JsonReader& arguments, std::string_view name,
                          std::size_t limit = k_max_text_units) {
  const auto found = given_argument(arguments, name);
  return found ? found->text(0, limit) : "";
}

template <base::NamedEnum Enum>
void read_choice(const base::JsonReader& arguments, std::string_view name, Enum& target) {
  const auto found = given_argument(arguments, name);
  if (!found) return;
  const auto value = base::enum_named<Enum>(base::ascii_lower(found->text()));
  if (!value) found->fail(fmt::format("must be one of {}", fmt::join(enum_names(target), ", ")));
  target = *value;
}

template <base::NamedEnum Enum>
std::string_view unless_default(Enum value, Enum fallback) {
  return value == fallback ? "" : base::name_of(value);
}

Json given_texts(std::initializer_list<std::pair<const char*, std::string_view>> texts) {
  Json result = Json::object();
  for (const auto& [name, text] : texts) {
    if (!text.empty()) result[name] = text;
  }
  return result;
}

}  // namespace

DecisionRequest read_decision_request(const Json& arguments) {
  const base::JsonReader reader(arguments);
  DecisionRequest request{
      .proposal = {required_text(reader, "mandate"), required_text(reader, "proposed_action"),
                   required_text(reader, "reasoning"), optional_text(reader, "context")},
      .in_reply_to = optional_text(reader, "in_reply_to", k_max_name_units),
      .quote = optional_text(reader, "quote"),
      .mandate_kind = optional_text(reader, "mandate_kind", k_max_name_units),
      .action_kind = optional_text(reader, "action_kind", k_max_name_units),
  };
  read_choice(reader, "mode", request.mode);
  if (const auto trial = given_argument(reader, "trial")) request.is_trial = trial->boolean();
  return request;
}

ClaimRequest read_claim_request(const Json& arguments) {
  const base::JsonReader reader(arguments);
  ClaimRequest request{.claim = required_text(reader, "claim")};
  read_choice(reader, "stakeLevel", request.stake);
  read_choice(reader, "domain", request.domain);
  read_choice(reader, "speed", request.speed);
  if (request.stake == Stake::micro) reader["stakeLevel"].fail("of a claim must be low, medium, high or critical");
  return request;
}

TradeRequest read_trade_request(const Json& arguments) {
  const base::JsonReader reader(arguments);
  TradeRequest request{required_text(reader, "action"), required_text(reader, "thesis"),
                       required_text(reader, "reasoning"), optional_text(reader, "situation")};
  read_choice(reader, "stakeLevel", request.stake);
  return request;
}

ScoreRequest read_score_request(const Json& arguments) {
  const base::JsonReader reader(arguments);
  ScoreRequest request{required_text(reader, "agentId", k_max_name_units),
                       optional_text(reader, "domain", k_max_name_units),
                       optional_text(reader, "tag", k_max_name_units)};
  if (const auto reviewers = given_argument(reader, "trustedReviewers")) {
    for (const auto& reviewer : reviewers->items(0, k_max_trusted_reviewers)) {
      if (!is_chain_address(reviewer.text())) reviewer.fail("must be an address: 0x and 40 hex digits");
      request.trusted_reviewers.push_back(reviewer.text());
    }
  }
  return request;
}

Json request_json(const DecisionRequest& request) {
  return given_texts({{"mandate", request.proposal.mandate},
                      {"proposed_action", request.proposal.action},
                      {"reasoning", request.proposal.reasoning},
                      {"context", request.proposal.context},
                      {"mode", unless_default(request.mode, DecisionRequest{}.mode)},
                      {"in_reply_to", request.in_reply_to},
                      {"quote", request.quote},
                      {"mandate_kind", request.mandate_kind},
                      {"action_kind", request.action_kind}});
}

Json request_json(const ClaimRequest& request) {
  const ClaimRequest defaults;
  return given_texts({{"claim", request.claim},
                      {"stakeLevel", unless_default(request.stake, defaults.stake)},
                      {"domain", unless_default(request.domain, defaults.domain)},
                      {"speed", unless_default(request.speed, defaults.speed)}});
}

Json request_json(const TradeRequest& request) {
  return given_texts({{"action", request.action},
                      {"thesis", request.thesis},
                      {"reasoning", request.reasoning},
                      {"situation", request.situation},
                      {"stakeLevel", unless_default(request.stake, TradeRequest{}.stake)}});
}

void check_text_limits(const Json& arguments) {
  const base::JsonReader reader(arguments);
  for (const auto& [name, value] : base::members(arguments)) reader[name].text(0, k_max_text_units);
}

}  // namespace proofgate::gate
