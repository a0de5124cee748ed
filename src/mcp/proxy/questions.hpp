#pragma once

#include <condition_variable>
#include <map>

#include "base/deadline.hpp"
#include "base/random.hpp"
#include "mcp/json_rpc.hpp"

// Asks the user about a tool call, through MCP's elicitation.

namespace proofgate::mcp {

enum class Reply { yes, no, none };

bool can_show_form(const Json& client_capabilities);
// The method and params of the elicitation. `call` is the params of `tools/call`.
Json question_about(const Json& call, std::string_view reason);

// The questions that await a reply. Each has a random name that the server never sees, so a yes to one of the server's
// own questions cannot pass for a yes to ours. For any thread.
class Questions {
 public:
  // In the handshake era: sends a request, and waits for take_response.
  Reply ask(Json question, Output& host, const base::Deadline& deadline);
  // False if the response is to a request of the server's.
  bool take_response(const Json& response);
  // No more responses will come.
  void close();

  // In the stateless era: the result that makes the client ask, and then repeat the call with the reply.
  Json input_required(const Json& question, const Json& call);
  // Nothing unless the call is such a repetition, which then becomes again what it first was. A reply counts once, and
  // only for the same tool and arguments.
  std::optional<Reply> take_retry(Json& call);

 private:
  struct Open {
    base::Deadline::Clock::time_point expiry;
    std::optional<Reply> reply;
    std::string call_hash;
    // What the call carried for questions that the server itself had asked.
    Json earlier_round = Json::object();
  };

  std::string open(Open question);

  // Tells our names from those of a second proxy behind us.
  std::string prefix_ = "proofgate-" + base::random_uuid() + "-";
  std::mutex mutex_;
  std::condition_variable replied_;
  std::map<std::string, Open> open_;
  bool closed_ = false;
};

}  // namespace proofgate::mcp
