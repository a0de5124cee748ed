#include "gate/reputation/erc8004.hpp"

#include <re2/re2.h>

#include <cmath>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "gate/remote.hpp"
#include "gate/reputation/abi.hpp"

namespace proofgate::gate {
namespace {

struct Registries {
  std::string identity;
  std::string reputation;
};

// Where the registries' test deployment is: Sepolia, a local development chain, and other chains' test networks.
constexpr auto k_test_chains = std::to_array<std::uint64_t>(
    {97,    296,   1946,  1952,  5003,   6343,   10143,  10200,   11011,    11124,    31337,    43113,    48816,
     59141, 59902, 80002, 84532, 167013, 421614, 534351, 5042002, 11142220, 11155111, 11155420, 324705682});

constexpr std::string_view k_narrow_the_history =
    "The history is too long for one call: give a tag or trustedReviewers";

constexpr std::string_view k_owner_of = "6352211e";
constexpr std::string_view k_no_such_token = "7e273289";
constexpr std::string_view k_read_all_feedback = "d9d84224";

constexpr std::chrono::seconds k_node_timeout{20};
constexpr std::size_t k_max_tags_shown = 20;
constexpr std::uint64_t k_max_value_decimals = 18;

Registries registries_on(std::uint64_t chain, const ReputationSettings& settings) {
  Registries registries =
      base::contains(k_test_chains, chain)
          ? Registries{"0x8004A818BFB912233c491871b3d84c89A494BD9e", "0x8004B663056A597Dffe9eCcC1965A193B7388713"}
          : Registries{"0x8004A169FB4a3325136EB29fA0ceB6D2e539a432", "0x8004BAa17C55a88189AE136b182e5fdA19dE9b63"};
  if (!settings.identity_registry.empty()) registries.identity = settings.identity_registry;
  if (!settings.reputation_registry.empty()) registries.reputation = settings.reputation_registry;
  return registries;
}

class ChainNode {
 public:
  ChainNode(const Settings& settings, const base::Deadline& deadline)
      : remote_{.name = "The JSON-RPC node:",
                .url = settings.reputation.rpc_url,
                .timeout = settings.hosted_timeout.value_or(k_node_timeout),
                .size_advice = std::string(k_narrow_the_history)},
        deadline_(deadline) {
    // Providers put the account's key at the end of the URL.
    remote_.secrets = {remote_.url, remote_.url.substr(remote_.url.find_last_of("/=") + 1)};
  }

  std::uint64_t chain_id() const {
    const std::string hex = result_of(ask("eth_chainId", Json::array()));
    std::uint64_t chain = 0;
    if (!RE2::FullMatch(hex, "([0-9a-fA-F]+)", RE2::Hex(&chain))) remote_.fail("eth_chainId gave no number");
    return chain;
  }

  // The bytes that the call returned; nothing when it reverted for want of the token.
  std::optional<std::string> call(const std::string& contract, std::string_view selector,
                                  const std::string& arguments) const {
    const Json transaction{{"to", contract}, {"data", fmt::format("0x{}{}", selector, arguments)}};
    const Json answer = ask("eth_call", Json::array({transaction, "latest"}));
    // Nodes differ in where they put the revert data.
    if (base::dump_json(base::member(answer, "error")).contains(k_no_such_token)) return std::nullopt;
    auto bytes = base::from_hex(result_of(answer));
    if (!bytes) remote_.fail("eth_call gave no hex data");
    if (bytes->empty()) {
      remote_.fail(fmt::format("no contract is at {}; name this chain's registries under [reputation] in config.toml",
                               contract));
    }
    return bytes;
  }

 private:
  Json ask(const char* method, const Json& parameters) const {
    return remote_.read(
        remote_.send({{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", parameters}}, deadline_));
  }

  std::string result_of(const Json& answer) const {
    if (const Json& error = base::member(answer, "error"); !error.is_null()) {
      const std::string message(base::head(base::string_member(error, "message").value_or("an error"), 300));
      remote_.fail(message.contains("gas") ? fmt::format("{}. {}", message, k_narrow_the_history) : message);
    }
    const std::string result = base::string_member(answer, "result").value_or("");
    if (!result.starts_with("0x")) remote_.fail("the answer has no result");
    return result.substr(2);
  }

  Remote remote_;
  const base::Deadline& deadline_;
};

// readAllFeedback(agent, reviewers, tag1, tag2, includeRevoked). Empty filters match everything.
std::string feedback_query(std::uint64_t agent, const std::vector<std::string>& reviewers, std::string_view tag) {
  constexpr std::size_t k_head_bytes = 5 * 32;
  const std::string addresses = abi_addresses(reviewers);
  const std::string tag1 = abi_string(tag);
  return abi_number(agent) + abi_number(k_head_bytes) + abi_number(k_head_bytes + addresses.size() / 2) +
         abi_number(k_head_bytes + (addresses.size() + tag1.size()) / 2) + abi_number(0) + addresses + tag1 +
         abi_string("");
}

// The answer is seven parallel arrays: reviewers, indexes, values, decimals, first tags, second tags, revoked.
std::vector<Feedback> read_feedback(const AbiReader& answer) {
  const AbiReader reviewers = answer.array(0);
  const AbiReader values = answer.array(2);
  const AbiReader decimals = answer.array(3);
  const AbiReader tags = answer.array(4);
  const AbiReader revoked = answer.array(6);
  std::vector<Feedback> feedback;
  for (std::size_t entry = 0; entry < reviewers.size(); ++entry) {
    if (decimals.number(entry) > k_max_value_decimals) throw AbiError();
    if (revoked.number(entry) != 0) continue;
    feedback.push_back({reviewers.address(entry), std::string(tags.text(entry).substr(0, 1024)),
                        values.signed_number(entry) / std::pow(10.0, static_cast<double>(decimals.number(entry)))});
  }
  return feedback;
}

// The contract would return a reviewer's entries once for each time that it is listed.
std::vector<std::string> distinct_addresses(const std::vector<std::string>& addresses) {
  std::set<std::string> distinct;
  for (const std::string& address : addresses) distinct.insert(base::ascii_lower(address));
  return {distinct.begin(), distinct.end()};
}

void add_reputation(const std::vector<Feedback>& feedback, bool from_trusted, AgentScore& score) {
  score.tags = score_by_tag(feedback);
  if (score.tags.empty()) {
    score.note = "The agent is registered, and no feedback matches.";
    return;
  }
  score.tags.resize(std::min(score.tags.size(), k_max_tags_shown));
  // Anyone can write a tag.
  for (TagScore& tag : score.tags) tag.tag = base::printable(base::head(tag.tag, 64));
  score.value = score.tags.front().value;
  score.entries = score.tags.front().entries;
  score.note = from_trusted ? "Only the reviewers that you trust were counted."
                            : "Anyone can post feedback, and new addresses cost little. Name the reviewers that you "
                              "trust in trustedReviewers.";
}

}  // namespace

std::optional<ChainAgent> read_chain_agent(std::string_view name) {
  static const RE2 pattern(R"((?:(?:eip155:)?(\d+):(?:(0x[[:xdigit:]]{40})[:#/])?)?#?(\d{1,19}))");
  std::string chain;
  ChainAgent agent{};
  if (!RE2::FullMatch(base::trim(name), pattern, &chain, &agent.registry, &agent.id)) return std::nullopt;
  agent.chain = base::parse_number<std::uint64_t>(chain);
  if (!chain.empty() && !agent.chain) return std::nullopt;
  return agent;
}

AgentScore read_erc8004_score(const Settings& settings, const ChainAgent& agent, const ScoreRequest& request,
                              const Call& call) {
  call.progress("Reading the ERC-8004 registries");
  const ChainNode node(settings, call.deadline);
  const std::uint64_t chain = node.chain_id();
  const Registries registries = registries_on(chain, settings.reputation);
  if (agent.chain.value_or(chain) != chain ||
      (!agent.registry.empty() && base::ascii_lower(agent.registry) != base::ascii_lower(registries.identity))) {
    throw base::UsageError(fmt::format(
        "the agent is not in eip155:{}:{}, which the configured node serves; change [reputation] in config.toml", chain,
        registries.identity));
  }

  AgentScore score{.source = ScoreSource::erc8004,
                   .full_name = fmt::format("eip155:{}:{}:{}", chain, registries.identity, agent.id)};
  const auto owner = node.call(registries.identity, k_owner_of, abi_number(agent.id));
  if (!owner) {
    score.note = "No agent with this id is registered.";
    return score;
  }
  score.owner = AbiReader(*owner).address(0);
  const auto trusted = distinct_addresses(request.trusted_reviewers.empty() ? settings.reputation.trusted_reviewers
                                                                            : request.trusted_reviewers);
  const std::string& tag = request.tag.empty() ? request.domain : request.tag;
  const auto answer = node.call(registries.reputation, k_read_all_feedback, feedback_query(agent.id, trusted, tag));
  add_reputation(read_feedback(AbiReader(answer.value_or(""))), !trusted.empty(), score);
  return score;
}

}  // namespace proofgate::gate
