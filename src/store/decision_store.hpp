#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evidence/decision_receipt.hpp"

namespace proofgate::store {

struct StoredDecision {
  evidence::DecisionStatement statement;
  evidence::Receipt receipt;
  // The tool's arguments and its answer, with what looks like a credential taken out. Neither is signed.
  Json request;
  Json answer;
};

struct DecisionPage {
  // Start after the decision with this id, which the page before ended with. An unknown id gives an empty page.
  std::optional<std::string> after;
  std::size_t limit = 20;
};

// The gate's answers, which never change once they are added. Safe for several threads and processes at once.
class DecisionStore {
 public:
  virtual ~DecisionStore() = default;

  // Returns once the decision would survive a power cut.
  virtual void add(const StoredDecision& decision) = 0;
  virtual std::optional<StoredDecision> find(const std::string& id) = 0;
  // The ids, two at most, of the decisions whose id or receipt hash starts with `name`, or whose hosted id it is.
  virtual std::vector<std::string> ids_matching(const std::string& name) = 0;
  // Newest first.
  virtual std::vector<StoredDecision> list(const DecisionPage& page) = 0;
};

}  // namespace proofgate::store
