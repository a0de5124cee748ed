#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "evidence/decision_receipt.hpp"

namespace proofgate::store {

struct StoredDecision {
  // What it is kept under, which is the receipt's id unless the row was altered.
  std::string id;
  // As the receipt has it, unchecked. Empty if that is no receipt any more.
  evidence::DecisionStatement statement;
  evidence::Receipt receipt;
  // The tool's arguments and its answer, with what looks like a credential taken out. Neither is signed.
  Json request;
  Json answer;
};

// What a decision is found by, beside its verdict and its time.
struct DecisionIndex {
  std::string outcome;
  std::string decider;
  std::string host;
  std::string conversation;
  std::string words;
};

// An empty text selects everything.
struct DecisionFilter {
  // Start after the decision with this id, which the page before ended with. An unknown id gives an empty page.
  std::optional<std::string> after;
  std::size_t limit = 20;
  // Only those that this token asked for.
  std::optional<std::string> caller;
  std::string verdict;
  std::string outcome;
  std::string decider;
  std::string host;
  // The start of its id.
  std::string conversation;
  // A part of the index's words, byte for byte, or the start of the decision's id.
  std::string text;
  std::optional<bool> is_trial;
  std::optional<base::Time> since;
};

// The gate's answers, which never change once they are added. Safe for several threads and processes at once.
class DecisionStore {
 public:
  virtual ~DecisionStore() = default;

  // Returns once the decision would survive a power cut.
  virtual void add(const StoredDecision& decision, const DecisionIndex& index) = 0;
  // For the decisions that an earlier release added without an index.
  virtual void complete_index(const std::function<DecisionIndex(const StoredDecision&)>& index_of) = 0;
  virtual std::optional<StoredDecision> find(const std::string& id) = 0;
  // The ids, two at most, of the decisions whose id or receipt hash starts with `name`, or whose hosted id it is.
  virtual std::vector<std::string> ids_matching(const std::string& name) = 0;
  // Newest first, of those that have an index.
  virtual std::vector<StoredDecision> list(const DecisionFilter& filter) = 0;
};

}  // namespace proofgate::store
