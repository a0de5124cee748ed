#pragma once

#include "app/application.hpp"
#include "app/gating/conversation.hpp"
#include "guard/tool_call.hpp"

// What a host's events, apart from a call that waits for an answer, do to a conversation.
namespace proofgate::app {

struct Message {
  // One of the user's sources, or `unverified`.
  gate::Turn::Source source = gate::Turn::Source::user;
  std::string text;
  // With an id, `place_prompt` can say later whose an unverified prompt was.
  std::string id;
};

// Keeps the message, and reads its limits. The agent works in `folder`. Throws only if the message could not be kept.
void hear(Application& application, Conversation& conversation, const Message& message, const fs::path& folder,
          const base::Deadline& deadline);
// One that is not the user's is forgotten.
void place_prompt(Conversation& conversation, const std::string& id, bool is_users);

// Text that a machine made, or may have. What it rules out in plain words holds, and it is no turn of the conversation.
void hear_limits(Conversation& conversation, std::string_view text, const fs::path& folder,
                 const base::Deadline& deadline);

// What the user's next reply may accept: the end of the agent's turn, or its question in a dialog. An empty text leaves
// nothing to accept.
void hear_agent(Conversation& conversation, std::string_view text);
// Calls that passed and were not reported as carried out no longer hold their request or their money.
void end_turn(Application& application, Conversation& conversation);
// The host tells us how its calls end, so one that it does not tell of has not run.
void expect_outcomes(Conversation& conversation);
// After a call has run or failed. If the host asked about it, the user has said yes.
void settle_call(Application& application, Conversation& conversation, const guard::ToolCall& call, bool succeeded);

// Text that will come back as a prompt, and is not the user's: what the agent schedules.
void note_machine_text(Conversation& conversation, std::string_view text);
bool is_machine_text(const Conversation& conversation, std::string_view text);
// Whose a prompt is when no transcript can tell: the user's, unless the agent has ever scheduled one.
gate::Turn::Source presumed_source(const Conversation& conversation);

// A fork gets the limits of its parent, less those that its own first message lifts. An empty id says that it is no
// fork.
void adopt_parent(Application& application, Conversation& conversation, const std::string& parent_id,
                  const fs::path& folder, const base::Deadline& deadline);
bool knows_parent(const Conversation& conversation);

// Something that the user said is missing, so only reading passes unasked until they have written again.
void note_gap(Conversation& conversation);

// Short, and the same whatever space is around the text.
std::string digest_of(std::string_view text);
// The same for a call and for its outcome.
std::string key_of(const guard::ToolCall& call);
// Notes a call in the turns that the gate sees.
void note_done(Conversation& conversation, std::string_view text, const std::vector<std::string>& verbs);

}  // namespace proofgate::app
