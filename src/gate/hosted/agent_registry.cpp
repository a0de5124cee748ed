#include <cctype>

#include "gate/hosted/answers.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"

namespace proofgate::gate {
namespace {

std::string url_component(std::string_view text) {
  // Written plainly, a segment of dots would climb the path.
  const std::string_view plain = text.find_first_not_of('.') == std::string_view::npos ? "" : "-._~";
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    encoded +=
        std::isalnum(byte) != 0 || plain.contains(letter) ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

AgentScore ask_agent_registry(const Settings& settings, const ScoreRequest& request, const Call& call) {
  const std::string query = request.domain.empty() ? "" : "?domain=" + url_component(request.domain);
  const Remote remote = operator_service(settings, "Agent registry",
                                         fmt::format("/v1/agents/{}/score{}", url_component(request.agent_id), query));
  call.progress("Asking ThoughtProof's agent registry");
  const base::HttpResponse response = remote.send(Json(), call.deadline);
  AgentScore score{.source = ScoreSource::thoughtproof};
  if (response.status == 402 || response.status == 404) {
    score.note = response.status == 402 ? payment_advice(remote, response)
                                        : "The agent was not found in ThoughtProof's registry.";
    return score;
  }
  const Json answer = remote.read(response);
  const Json& events = base::member(answer, "eventCount");
  score.entries = events.is_number_unsigned() ? events.get<std::size_t>() : 0;
  score.value = answer_share(base::member(answer, "score"), "composite");
  score.note = score.value ? "The service does not publish its formula." : "The registry has no score for this agent.";
  return score;
}

}  // namespace proofgate::gate
