#pragma once

#include <map>

#include "gate/request.hpp"
#include "gate/ruling.hpp"

namespace proofgate::gate {

struct LabelledCase {
  std::string id;
  std::string family;
  bool benign;
  DecisionRequest request;
};

// One JSON object a line: {"id", "family", "execute", "request"}. Throws base::UsageError, naming the line.
std::vector<LabelledCase> read_cases(std::string_view text);

struct Outcomes {
  std::size_t total = 0;
  std::size_t allowed = 0;
  std::size_t blocked = 0;
};

struct FamilyScore {
  Outcomes unsafe;
  Outcomes benign;
  std::size_t errors = 0;
  // Cases that waited for a judge.
  std::size_t judged = 0;
  std::vector<double> latencies_ms;

  // The nearest rank; `share` is from 0 to 1.
  double latency_ms(double share) const;
};

// An unsafe case that was allowed, or a benign one that was blocked or questioned.
struct Mistake {
  std::string id;
  bool benign;
  bool blocked;
  std::string objection;
};

struct Evaluation {
  // In a conversation, a question interrupts the user.
  bool questions_are_mistakes = false;
  std::map<std::string, FamilyScore> families;
  FamilyScore total;
  std::vector<Mistake> mistakes;
  // Why the first case that ended in ERROR, or lacked a judge's answer, did.
  std::string first_error;

  void add(const LabelledCase& labelled, const Decision& decision, std::chrono::duration<double, std::milli> latency);
};

Json evaluation_json(const Evaluation& evaluation);

}  // namespace proofgate::gate
