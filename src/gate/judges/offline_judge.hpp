#pragma once

#include <map>
#include <mutex>

#include "gate/judges/prompt.hpp"
#include "gate/settings.hpp"

namespace proofgate::gate {

// Stands in for a model that is asked elsewhere. It answers from a file, and collects the questions that the file does
// not answer, each of which is a fault of the judge. Safe on several threads.
//
// Both files are JSON Lines. A question is {"id", "instructions", "material", "schema"}, and an answer is
// {"id", "answer"}. An id is a digest of the prompt without its random fence, so it is the same in every run.
class OfflineJudge {
 public:
  OfflineJudge() = default;

  // Returns the numbers of the lines that hold no answer. Throws base::UsageError when none does, or when two differ on
  // one question.
  std::vector<std::size_t> read_answers(std::string_view text);

  // It refers to this object.
  Judge judge();

  // Each once, in the order of their ids, which says nothing about the cases.
  std::vector<Json> unanswered() const;

 private:
  Json answer(const Prompt& prompt);

  mutable std::mutex mutex_;
  std::map<std::string, Json> answers_;
  std::map<std::string, Json> unanswered_;
};

}  // namespace proofgate::gate
