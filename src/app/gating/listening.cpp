#include "app/gating/listening.hpp"

#include <re2/re2.h>

#include <ranges>

#include "app/gating/decisions.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "gate/rules/checks/acceptance.hpp"
#include "guard/limit_reading.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

using Status = PendingCall::Status;

constexpr std::size_t k_max_agent_units = 4000;

// Takes the lines such as `approve 3f2a9c1e` off the start of the text.
std::vector<std::string> take_approvals(std::string_view& text) {
  static const RE2 approval(R"((?i)\s*`?approve ([0-9a-f]{8})\b[`.,!]*)");
  std::vector<std::string> codes;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string code; RE2::Consume(&rest, approval, &code);) codes.push_back(base::ascii_lower(code));
  text = base::trim({rest.data(), rest.size()});
  return codes;
}

void note_first_commit(Conversation& conversation, const fs::path& folder, const base::Deadline& deadline) {
  const auto top = source::repository_around(folder);
  if (!top || conversation.state().first_commits.contains(*top)) return;
  if (const auto commit = source::WorkingTree(*top, deadline).commit("HEAD"))
    conversation.add({{"repository", top->string()}, {"commit", *commit}});
}

struct LiteralReading {
  std::vector<guard::Limit> limits;
  bool is_whole = true;
};

// When there is no time for all of a long text, its two ends are read. What is said about a pasted log is there.
LiteralReading read_literally(std::string_view text, const fs::path& folder, const base::Deadline& deadline) {
  constexpr std::size_t k_end_units = 4000;
  if (text.size() <= 4 * k_end_units) return {guard::literal_limits(text, folder, deadline)};
  try {
    return {guard::literal_limits(text, folder, deadline.within(deadline.remaining() / 3))};
  } catch (const base::TimedOut&) {
    const std::string ends =
        std::string(base::head(text, k_end_units)).append("\n").append(base::tail(text, k_end_units));
    return {guard::literal_limits(ends, folder, deadline), false};
  }
}

// Nothing if there is no judge, or it gave no answer. Its fault shows when it is next asked about a call.
std::optional<guard::LimitChanges> ask_for_limits(Application& application, const guard::LimitedTalk& talk,
                                                  const fs::path& folder, const base::Deadline& deadline) {
  try {
    const gate::Judge* judge = application.gate().first_judge();
    if (!judge) return std::nullopt;
    if (talk.message.empty() || (talk.standing.empty() && gate::rules::is_assent(talk.message)))
      return guard::LimitChanges{};
    return guard::judged_limits(*judge, talk, guard::Workplace::at(folder, "/", deadline));
  } catch (const base::Error&) {
    return std::nullopt;
  }
}

// `record` says whose message it is. Only a judge adds limits here.
void add_read_limits(Application& application, Conversation& conversation, Json record, const guard::LimitedTalk& talk,
                     const fs::path& folder, const base::Deadline& deadline) {
  const auto judged = ask_for_limits(application, talk, folder, deadline);
  guard::LimitChanges changes = judged.value_or(guard::LimitChanges{});
  std::ranges::move(guard::literally_lifted(talk, !judged), std::back_inserter(changes.lifted));
  if (!judged && conversation.state().marks.contains("harmless") && application.gate().first_judge())
    record["unread"] = true;
  if (changes.added.empty() && changes.lifted.empty() && !record.contains("unread")) return;
  record["limits"] = limits_json(changes.added);
  record["lifts"] = changes.lifted;
  conversation.add(std::move(record));
}

void release_payments(Application& application, const PendingCall& call) {
  for (const auto& [currency, amount] : call.payments)
    application.store().spending().take_back(currency, amount, base::Time(std::chrono::milliseconds(call.at)));
}

void note_users_yes(Application& application, Conversation& conversation, const PendingCall& call, bool succeeded) {
  for (const std::string& commit : call.overruled) conversation.mark("overruled", commit);
  if (!call.harmless.empty()) conversation.mark("harmless", call.harmless);
  // It is not spent until the step has been carried out.
  if (!succeeded) conversation.mark("approved", call.approval);
  gate::Decision decision;
  decision.verdict = gate::Verdict::allow;
  record_call(application, {.proposal = {"The user said yes when the host asked.", call.text}}, std::move(decision),
              {conversation.host(), conversation.id(), {}, CallOutcome::approved, call.overruled, {Decider::user}});
}

}  // namespace

void hear(Application& application, Conversation& conversation, const Message& message, const fs::path& folder,
          const base::Deadline& deadline) {
  const bool is_prompt = message.source == gate::Turn::Source::user || message.source == gate::Turn::Source::unverified;
  if (is_prompt) end_turn(application, conversation);
  std::string_view text = base::without_bom(message.text);
  const auto approves = is_prompt ? take_approvals(text) : std::vector<std::string>();
  const std::string said = evidence::redact(std::string(text));
  const std::vector<guard::Limit> standing = conversation.state().limits;
  const std::string agent_message(conversation.state().agent_message());
  const Json whose{{"source", base::name_of(message.source)}, {"id", message.id}};
  const LiteralReading reading = read_literally(said, folder, deadline);
  Json record = whose;
  record.update({{"said", said}, {"approves", approves}, {"limits", limits_json(reading.limits)}});
  conversation.add(std::move(record));
  note_first_commit(conversation, folder, deadline);
  add_read_limits(application, conversation, whose, {standing, agent_message, said}, folder, deadline);
  if (!reading.is_whole) note_gap(conversation);
}

void place_prompt(Conversation& conversation, const std::string& id, bool is_users) {
  conversation.add({{"placed", id}, {"is_users", is_users}});
}

void hear_limits(Conversation& conversation, std::string_view text, const fs::path& folder,
                 const base::Deadline& deadline) {
  if (text.empty()) return;
  const auto limits = read_literally(evidence::redact(std::string(text)), folder, deadline).limits;
  if (!limits.empty()) conversation.add({{"source", "unverified"}, {"limits", limits_json(limits)}});
}

void hear_agent(Conversation& conversation, std::string_view text) {
  const std::string said = evidence::redact(std::string(base::trim(text)));
  auto spoken = conversation.state().turns | std::views::reverse;
  const auto last =
      std::ranges::find_if(spoken, [](const gate::Turn& turn) { return turn.source != gate::Turn::Source::done; });
  const bool is_open = last != spoken.end() && last->source == gate::Turn::Source::agent && !last->text.empty();
  if (!said.empty() || is_open) conversation.add({{"agent", base::tail(said, k_max_agent_units)}});
}

void end_turn(Application& application, Conversation& conversation) {
  const auto has_passed = [](const PendingCall& call) { return call.status == Status::passed; };
  if (std::ranges::none_of(conversation.state().pending, has_passed)) return;
  conversation.take_turn();
  const std::vector<PendingCall> pending = conversation.state().pending;
  const bool has_not_run = conversation.state().has("known", "outcomes");
  // The record goes first, so that a fault can leave too much counted, and never too little.
  if (has_not_run) conversation.add({{"turn_ended", true}});
  for (const PendingCall& call : pending | std::views::filter(has_passed)) {
    if (has_not_run) {
      release_payments(application, call);
    } else {
      conversation.add({{"settled", call.key}});
      note_done(conversation, call.text, call.verbs);
    }
  }
}

void expect_outcomes(Conversation& conversation) { conversation.mark("known", "outcomes"); }

void settle_call(Application& application, Conversation& conversation, const guard::ToolCall& call, bool succeeded) {
  expect_outcomes(conversation);
  const std::string key = key_of(call);
  if (!conversation.state().find_pending(key)) return;
  conversation.take_turn();
  if (!conversation.state().find_pending(key)) return;
  const PendingCall pending = *conversation.state().find_pending(key);
  conversation.add({{"settled", key}});
  if (succeeded) note_done(conversation, pending.text, pending.verbs);
  if (!succeeded && pending.status == Status::passed) release_payments(application, pending);
  for (const auto& [currency, amount] : pending.payments) {
    // The money is gone, whatever the cap says.
    if (succeeded && pending.status != Status::passed)
      application.store().spending().add_within(currency, amount, base::now(),
                                                std::numeric_limits<std::int64_t>::max());
  }
  if (pending.status == Status::asked) note_users_yes(application, conversation, pending, succeeded);
  if (pending.status == Status::passed && !succeeded && !pending.approval.empty())
    conversation.mark("approved", pending.approval);
}

void note_machine_text(Conversation& conversation, std::string_view text) {
  conversation.mark("machine_text", digest_of(text));
}

bool is_machine_text(const Conversation& conversation, std::string_view text) {
  return conversation.state().has("machine_text", digest_of(text));
}

gate::Turn::Source presumed_source(const Conversation& conversation) {
  const auto texts = conversation.state().marks.find("machine_text");
  const bool has_scheduled = texts != conversation.state().marks.end() && !texts->second.empty();
  return has_scheduled ? gate::Turn::Source::unverified : gate::Turn::Source::user;
}

void adopt_parent(Application& application, Conversation& conversation, const std::string& parent_id,
                  const fs::path& folder, const base::Deadline& deadline) {
  if (parent_id.empty() || parent_id == conversation.id()) return conversation.mark("known", "parent");
  conversation.take_turn();
  if (knows_parent(conversation)) return;
  const Conversation parent(application.home(), conversation.host(), parent_id, deadline);
  const std::vector<gate::Turn> own = conversation.state().turns;
  conversation.add({{"known", "parent"}, {"parent", base::parse_json(parent.state().checkpoint())}});
  if (!own.empty() && own[0].source <= gate::Turn::Source::unverified && !parent.state().limits.empty()) {
    add_read_limits(application, conversation, {{"source", base::name_of(own[0].source)}, {"id", own[0].id}},
                    {parent.state().limits, parent.state().agent_message(), own[0].text}, folder, deadline);
  }
  if (parent.state().began == 0 || parent.state().has_gap) note_gap(conversation);
}

void note_gap(Conversation& conversation) { conversation.add({{"gap", true}}); }

bool knows_parent(const Conversation& conversation) { return conversation.state().has("known", "parent"); }

std::string digest_of(std::string_view text) { return base::sha256_hex(base::trim(text)).substr(0, 16); }

std::string key_of(const guard::ToolCall& call) {
  guard::ToolCall bare = call;
  // Not every event of a host names the server.
  bare.server.clear();
  return digest_of(guard::text_of(bare));
}

void note_done(Conversation& conversation, std::string_view text, const std::vector<std::string>& verbs) {
  conversation.add({{"done", verbs}, {"call", base::head(text, gate::k_max_done_units)}});
}

}  // namespace proofgate::app
