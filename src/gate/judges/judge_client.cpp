#include "gate/judges/judge_client.hpp"

#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_model_name_units = 200;

std::string configured_model(const Judge& judge) { return judge.model.empty() ? "unnamed" : judge.model; }

Reply unchecked_reply(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline) {
  if (judge.stand_in) return {judge.model, judge.stand_in(prompt)};
  return (is_agent_program(judge.api) ? ask_agent_program : ask_over_http)(judge, prompt, deadline);
}

}  // namespace

Reply ask_model(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline) {
  const Remote party{.name = judge_title(judge), .secrets = {judge.key}};
  const base::Deadline limit = deadline.within(judge.timeout);
  const std::chrono::milliseconds granted = std::chrono::ceil<std::chrono::seconds>(limit.remaining());
  try {
    const Reply reply = unchecked_reply(judge, prompt, limit);
    // The server's name for the model is the more exact: it resolves an alias to a version.
    const std::string model = base::printable(base::head(reply.model, k_max_model_name_units));
    return {model.empty() ? configured_model(judge) : model, conformed(reply.json, prompt.schema)};
  } catch (const base::Cancelled&) {
    throw;
  } catch (const RemoteError&) {
    throw;
  } catch (const base::JsonError& error) {
    party.fail(fmt::format("unreadable reply: {}", error.what()));
  } catch (const base::TimedOut&) {
    party.fail(fmt::format("timeout after {}ms", granted.count()));
  } catch (const std::runtime_error& error) {
    party.fail(error.what());
  }
}

Opinion ask_judge(const Judge& judge, const Inquiry& inquiry, const base::Deadline& deadline) {
  try {
    const Reply reply = ask_model(judge, prompt_of(inquiry), deadline);
    Opinion opinion = read_opinion(inquiry, reply.json);
    opinion.model = reply.model;
    return opinion;
  } catch (const RemoteError& error) {
    return {.model = configured_model(judge), .fault = error.what()};
  }
}

}  // namespace proofgate::gate
