#pragma once

#include "app/gating/conversation_log.hpp"
#include "app/gating/conversation_state.hpp"
#include "app/settings/home.hpp"

namespace proofgate::app {

// What was said between a user and one agent, and what was let through on it. For one thread at a time.
// listening.hpp has what a host's events do to it.
class Conversation {
 public:
  // One that lasts as long as the object.
  Conversation() = default;
  // One that the processes of a host's hook share.
  Conversation(const Home& home, std::string_view host, std::string_view id, const base::Deadline& deadline);

  const std::string& host() const { return host_; }
  const std::string& id() const { return id_; }
  const ConversationState& state() const { return state_; }

  void add(Json record);
  // Adds the key to one of the state's marks, unless it is there.
  void mark(const std::string& name, const std::string& key);
  // From here on, other processes that call this wait until the object is gone: two calls must not both use one
  // request.
  void take_turn();
  // Ends that, before a long wait.
  void give_way();

 private:
  void catch_up(const std::function<void()>& meanwhile = {});

  std::string host_;
  std::string id_;
  std::optional<ConversationLog> log_;
  ConversationState state_;
};

// Where the proofs of their turns are kept track of.
inline fs::path turns_folder(const Home& home) { return home.data / "turns"; }

void expire_conversations(const Home& home, std::chrono::days lifetime);

}  // namespace proofgate::app
