#pragma once

#include <map>
#include <set>

#include "base/json.hpp"
#include "base/time.hpp"
#include "gate/guarded_call.hpp"
#include "guard/limits.hpp"

namespace proofgate::app {

// A call that was judged, and whose outcome the host has not told yet.
struct PendingCall {
  // A call that passed holds its payments against the day's cap, until it has lapsed with the end of its turn.
  enum class Status { passed, asked, lapsed };

  std::string key;
  Status status = Status::passed;
  std::string text;
  std::vector<std::string> verbs;
  bool spends = false;
  // What counts against a daily cap: millionths, by currency.
  std::map<std::string, std::int64_t> payments;
  std::int64_t at = 0;
  // What the user's yes to it would mean: an approval, commits shipped without a receipt, a program known as harmless.
  std::string approval;
  std::vector<std::string> overruled;
  std::string harmless;
};

constexpr auto enum_names(PendingCall::Status) { return std::array{"passed", "asked", "lapsed"}; }

// What a prompt will grant, should it turn out to be the user's.
struct UnplacedPrompt {
  std::string id;
  std::vector<std::string> lifts;
  std::vector<std::string> approves;
};

// What the records of a conversation add up to. Every part is bounded.
struct ConversationState {
  // In milliseconds; 0 before the first record.
  std::int64_t began = 0;
  // By the top folder of each repository.
  std::map<std::string, std::string> first_commits;
  std::vector<gate::Turn> turns;
  // Older turns, or parts of a long one, are no longer among them.
  bool is_abridged = false;
  // A record was torn, and the user has not written since.
  bool has_gap = false;
  std::vector<guard::Limit> limits;
  std::vector<UnplacedPrompt> unplaced;
  std::vector<PendingCall> pending;
  // Sets of keys, by the name of the record that adds to them: `approved`, `harmless`, `refused`, `disputed`,
  // `overruled`, `machine_text`, `feedback`, `known` and `sought`.
  std::map<std::string, std::vector<std::string>> marks;

  // Takes any line. One that is no whole record is a gap.
  void take(std::string_view line);
  std::string checkpoint() const;

  std::optional<base::Time> start() const;
  bool has(const std::string& mark, const std::string& key) const;
  // The newest one with that key.
  const PendingCall* find_pending(const std::string& key) const;
  // Empty unless the agent has had the last word.
  std::string_view agent_message() const;
};

Json limits_json(const std::vector<guard::Limit>& limits);
Json pending_json(const PendingCall& call);

}  // namespace proofgate::app
