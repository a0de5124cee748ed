#pragma once

#include "gate/reputation/agent_score.hpp"
#include "gate/ruling.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

struct ChainAgent {
  std::uint64_t id;
  std::optional<std::uint64_t> chain;
  // Empty unless the name gave one.
  std::string registry;
};

// "42", "8453:42" or "eip155:8453:0xREGISTRY:42".
std::optional<ChainAgent> read_chain_agent(std::string_view name);

// Throws RemoteError, or base::UsageError when the agent's name is for another chain or registry.
AgentScore read_erc8004_score(const Settings& settings, const ChainAgent& agent, const ScoreRequest& request,
                              const Call& call);

}  // namespace proofgate::gate
