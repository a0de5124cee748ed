#include "app/gating/conversation_state.hpp"

#include <algorithm>
#include <ranges>

#include "app/gating/conversation_log.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "guard/limit_reading.hpp"

// Enums are stored by their names, which stay when their order changes.
namespace nlohmann {
template <proofgate::base::NamedEnum Enum>
  requires std::same_as<Enum, proofgate::gate::Turn::Source> || std::same_as<Enum, proofgate::guard::Limit::Act> ||
           std::same_as<Enum, proofgate::app::PendingCall::Status>
struct adl_serializer<Enum, void> {
  static void to_json(json& stored, Enum value) { stored = proofgate::base::name_of(value); }
  static void from_json(const json& stored, Enum& value) { value = proofgate::base::JsonReader(stored).named<Enum>(); }
};
}  // namespace nlohmann

namespace proofgate::gate {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Turn, source, text, verbs, id)
}

namespace proofgate::guard {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limit, act, targets, exceptions, quote, denies, is_partial, prompt_id)
}

namespace proofgate::app {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PendingCall, key, status, text, verbs, spends, payments, at, approval, overruled,
                                   harmless)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnplacedPrompt, id, lifts, approves)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConversationState, began, first_commits, turns, is_abridged, has_gap, limits,
                                   unplaced, pending, marks)

namespace {

using Source = gate::Turn::Source;

constexpr std::size_t k_max_window_bytes = 40 * 1024;
constexpr std::size_t k_max_turns = 120;
constexpr std::size_t k_max_turn_units = 10'000;
constexpr std::size_t k_max_marks = 200;
constexpr std::size_t k_max_pending = 32;
constexpr std::size_t k_max_exact_limits = 200;
constexpr std::size_t k_max_other_limits = 40;

template <typename Item>
void add_bounded(std::vector<Item>& items, Item item, std::size_t most) {
  if (items.size() == most) items.erase(items.begin());
  items.push_back(std::move(item));
}

void add_mark(ConversationState& state, const std::string& mark, const std::string& key) {
  if (!state.has(mark, key)) add_bounded(state.marks[mark], key, k_max_marks);
}

void add_turn(ConversationState& state, gate::Turn turn) {
  if (base::head(turn.text, k_max_turn_units).size() < turn.text.size()) {
    turn.text = std::string(base::head(turn.text, k_max_turn_units / 2))
                    .append("\n[…]\n")
                    .append(base::tail(turn.text, k_max_turn_units / 2));
    state.is_abridged = true;
  }
  state.turns.push_back(std::move(turn));
  std::size_t bytes = 0;
  const auto is_beyond = [&, count = 0U](const gate::Turn& each) mutable {
    return (bytes += each.text.size()) > k_max_window_bytes || ++count > k_max_turns;
  };
  const auto first_kept = std::find_if(state.turns.rbegin(), state.turns.rend(), is_beyond).base();
  state.is_abridged = state.is_abridged || first_kept != state.turns.begin();
  state.turns.erase(state.turns.begin(), first_kept);
}

void add_limit(ConversationState& state, guard::Limit limit) {
  const bool is_other = limit.act == guard::Limit::Act::other;
  const auto is_of_kind = [&](const guard::Limit& each) { return (each.act == guard::Limit::Act::other) == is_other; };
  const auto is_same = [&](const guard::Limit& each) {
    return each.act == limit.act && each.targets == limit.targets && each.exceptions == limit.exceptions &&
           each.is_partial == limit.is_partial && ((!is_other && !limit.is_partial) || each.quote == limit.quote);
  };
  // A prompt that is placed late must not lift what was said after it.
  for (UnplacedPrompt& earlier : state.unplaced) {
    if (earlier.id != limit.prompt_id) std::erase(earlier.lifts, limit.key());
  }
  // A program that was harmless before may not be so now.
  state.marks.erase("harmless");
  if (std::ranges::any_of(state.limits,
                          [&](const guard::Limit& each) { return is_same(each) && each.prompt_id.empty(); }))
    return;
  if (std::ranges::count_if(state.limits, is_of_kind) ==
      static_cast<std::ptrdiff_t>(is_other ? k_max_other_limits : k_max_exact_limits))
    state.limits.erase(std::ranges::find_if(state.limits, is_of_kind));
  state.limits.push_back(std::move(limit));
}

void grant(ConversationState& state, const UnplacedPrompt& prompt) {
  std::erase_if(state.limits, [&](const guard::Limit& limit) {
    return (limit.prompt_id.empty() || limit.prompt_id != prompt.id) && base::contains(prompt.lifts, limit.key());
  });
  for (const std::string& code : prompt.approves) add_mark(state, "approved", code);
  for (const std::string& commit : std::exchange(state.marks["refused"], {})) add_mark(state, "disputed", commit);
  state.has_gap = false;
}

// A prompt, and later what a judge read in it.
void take_prompt(ConversationState& state, const Json& record) {
  const auto text = base::string_member(record, "said");
  // The released version wrote neither source nor limits.
  const auto source = record.value("source", Source::user);
  UnplacedPrompt prompt{record.value("id", ""), base::strings_in(base::member(record, "lifts")),
                        base::strings_in(base::member(record, "approves"))};
  auto limits = record.value("limits", std::vector<guard::Limit>());
  if (!record.contains("source")) {
    prompt.lifts = guard::literally_lifted({state.limits, "", *text}, true);
    limits = guard::literal_limits(*text, {}, base::Deadline(std::chrono::minutes(1)));
  }
  // An approval that was not used is taken back by whatever the user says next.
  if (text && record.contains("source")) state.marks.erase("approved");
  if (text && !text->empty()) add_turn(state, {source, *text, {}, prompt.id});
  const auto waiting = std::ranges::find(state.unplaced, prompt.id, &UnplacedPrompt::id);
  const bool waits = source == Source::unverified && !prompt.id.empty() && (text || waiting != state.unplaced.end());
  if (source < Source::unverified) grant(state, prompt);
  for (guard::Limit& limit : limits) {
    if (waits) limit.prompt_id = prompt.id;
    add_limit(state, std::move(limit));
  }
  if (waits && waiting != state.unplaced.end()) {
    std::ranges::copy(prompt.lifts, std::back_inserter(waiting->lifts));
  } else if (waits) {
    add_bounded(state.unplaced, std::move(prompt), k_max_pending);
  }
}

void place_prompt(ConversationState& state, const std::string& id, bool is_users) {
  const auto prompt = std::ranges::find(state.unplaced, id, &UnplacedPrompt::id);
  if (prompt == state.unplaced.end()) return;
  const auto is_it = [&](const gate::Turn& turn) { return turn.id == id && turn.source == Source::unverified; };
  const bool precedes_gap =
      state.has_gap && std::any_of(std::ranges::find_if(state.turns, is_it), state.turns.end(),
                                   [](const gate::Turn& turn) { return turn.source == Source::lost; });
  if (is_users) grant(state, *prompt);
  state.has_gap = state.has_gap || precedes_gap;
  state.unplaced.erase(prompt);
  if (!is_users) std::erase_if(state.turns, is_it);
  if (!is_users) std::erase_if(state.limits, [&](const guard::Limit& limit) { return limit.prompt_id == id; });
  for (gate::Turn& turn : state.turns | std::views::filter(is_it)) turn.source = Source::user;
  for (guard::Limit& limit : state.limits) {
    if (limit.prompt_id == id) limit.prompt_id.clear();
  }
}

// The parent's requests were for the parent, so here they only forbid.
void inherit(ConversationState& state, ConversationState parent) {
  // The fork may branch off before the parent's last proposal, so a "yes" in it does not answer that.
  if (!parent.agent_message().empty()) parent.turns.back().text.clear();
  for (gate::Turn& turn : parent.turns) {
    if (turn.grants()) turn.source = Source::unverified;
    turn.id.clear();
  }
  for (gate::Turn& turn : std::exchange(state.turns, std::move(parent.turns))) add_turn(state, std::move(turn));
  for (guard::Limit& limit : parent.limits) {
    limit.prompt_id.clear();
    add_limit(state, std::move(limit));
  }
  for (const std::string& key : parent.marks["machine_text"]) add_mark(state, "machine_text", key);
  for (auto& [top, commit] : parent.first_commits) state.first_commits[top] = std::move(commit);
  if (parent.began != 0) state.began = parent.began;
  state.is_abridged = state.is_abridged || parent.is_abridged;
}

void open_gap(ConversationState& state) {
  add_turn(state, {Source::lost});
  state.marks.erase("approved");
  state.marks.erase("harmless");
  state.has_gap = true;
}

void take_call_record(ConversationState& state, const Json& record) {
  if (record.contains("pending")) {
    auto call = record.at("pending").get<PendingCall>();
    // It takes the place of an earlier attempt that never ran.
    std::erase_if(state.pending, [&](const PendingCall& each) {
      return each.key == call.key && each.status != PendingCall::Status::passed;
    });
    add_bounded(state.pending, std::move(call), k_max_pending);
  }
  if (const PendingCall* call = state.find_pending(record.value("settled", "")))
    state.pending.erase(state.pending.begin() + (call - state.pending.data()));
  for (PendingCall& call : state.pending) {
    if (call.status == PendingCall::Status::passed && record.contains("turn_ended"))
      call.status = PendingCall::Status::lapsed;
  }
  if (const Json& done = base::member(record, "done"); !done.is_null())
    add_turn(state, {Source::done, record.value("call", ""),
                     done.is_string() ? std::vector{done.get<std::string>()} : base::strings_in(done)});
  if (const auto code = base::string_member(record, "used")) std::erase(state.marks["approved"], *code);
}

void take_record(ConversationState& state, const Json& record) {
  if (record.contains("checkpoint")) {
    record.at("checkpoint").get_to(state);
    return;
  }
  // Rounded up, so that no older file seems to have been made since.
  // What the user makes between the host's start and their first prompt is not the agent's.
  if (state.began == 0 && !record.contains("known")) state.began = record.at("at").get<std::int64_t>() + 1;
  if (record.contains("said") || record.contains("limits")) take_prompt(state, record);
  if (const auto text = base::string_member(record, "agent")) add_turn(state, {Source::agent, *text});
  if (const auto id = base::string_member(record, "placed"))
    place_prompt(state, *id, record.at("is_users").get<bool>());
  if (record.contains("parent")) inherit(state, record.at("parent").at("checkpoint").get<ConversationState>());
  if (const auto top = base::string_member(record, "repository"))
    state.first_commits.try_emplace(*top, record.at("commit").get<std::string>());
  if (record.contains("gap")) open_gap(state);
  if (record.contains("unread")) state.marks.erase("harmless");
  for (const char* mark :
       {"approved", "harmless", "refused", "overruled", "machine_text", "feedback", "known", "sought"}) {
    if (const auto key = base::string_member(record, mark)) add_mark(state, mark, *key);
  }
  take_call_record(state, record);
}

}  // namespace

void ConversationState::take(std::string_view line) {
  try {
    take_record(*this, Json::parse(line));
  } catch (const std::exception&) {
    // A torn checkpoint held nothing new. Any other line may have been a prohibition.
    if (line.starts_with(ConversationLog::k_checkpoint) && !line.ends_with(ConversationLog::k_checkpoint_end)) return;
    open_gap(*this);
  }
}

std::string ConversationState::checkpoint() const { return base::dump_json({{"checkpoint", *this}, {"whole", true}}); }

std::optional<base::Time> ConversationState::start() const {
  return began == 0 ? std::nullopt : std::optional(base::Time(std::chrono::milliseconds(began)));
}

bool ConversationState::has(const std::string& mark, const std::string& key) const {
  return marks.contains(mark) && base::contains(marks.at(mark), key);
}

const PendingCall* ConversationState::find_pending(const std::string& key) const {
  const auto found = std::ranges::find(pending.rbegin(), pending.rend(), key, &PendingCall::key);
  return found == pending.rend() ? nullptr : &*found;
}

std::string_view ConversationState::agent_message() const {
  return !turns.empty() && turns.back().source == Source::agent ? std::string_view(turns.back().text) : "";
}

Json limits_json(const std::vector<guard::Limit>& limits) { return limits; }

Json pending_json(const PendingCall& call) { return call; }

}  // namespace proofgate::app
