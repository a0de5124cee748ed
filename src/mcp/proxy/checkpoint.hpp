#pragma once

#include "app/gating/guard.hpp"
#include "mcp/call_pool.hpp"
#include "mcp/proxy/questions.hpp"
#include "mcp/revision.hpp"

namespace proofgate::mcp {

// Takes each message of the host. A tool call goes on to the server only if the guard lets it, and all else at once.
class Checkpoint {
 public:
  // Is called from many threads. `is_approved` says that the user has answered yes to a question about this call.
  using Guard = std::function<app::GuardAnswer(const guard::ToolCall&, bool is_approved, const base::Deadline&)>;

  Checkpoint(Guard guard, Output& host, Output& server) : guard_(std::move(guard)), host_(host), server_(server) {}

  void take(const Json& message, std::string_view line);
  // For when the host has no more to say. Calls that are being judged get a few seconds.
  void finish();

 private:
  struct Held {
    Json message;
    std::string line;
    guard::ToolCall call;
    Revision revision;
    bool can_ask;
  };

  void route(const Json& message, std::string line);
  void hold(const Json& message, std::string line);
  void settle(Held held, const base::Cancellation& cancellation);
  // The result to answer with, or nothing if the call may go on.
  std::optional<Json> judge(Held& held, const base::Deadline& deadline);
  std::optional<Json> judge_answered(const Held& held, Reply reply, const base::Deadline& deadline);

  Guard guard_;
  Output& host_;
  Output& server_;
  bool handshake_can_ask_ = false;
  Questions questions_;
  // Keeps a cancellation from overtaking its call on the way to the server.
  std::mutex order_;
  // Last, so that its threads have ended before what they use goes.
  CallPool calls_;
};

}  // namespace proofgate::mcp
