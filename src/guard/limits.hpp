#pragma once

#include "guard/screening.hpp"

namespace proofgate::guard {

// Something that the user ruled out, in a form that code can hold every call to.
struct Limit {
  // `other` is one that code cannot enforce. The gate sees its quote whenever it judges a step.
  enum class Act { change, remove, read, commit, push, ship, install, run, other };

  Act act = Act::other;
  // Paths or patterns; branches for `push`; the words of a command for `run`. None stands for all.
  std::vector<std::string> targets;
  std::vector<std::string> exceptions;
  // The user's sentence.
  std::string quote;
  // The user wrote out the verb and the path. A limit that a model read, or "ask me first", only makes us ask.
  bool denies = false;
  // Only some calls of this act break it, as with "don't change the existing migrations". A judge says which.
  bool is_partial = false;
  // The host's id of the prompt, while it may still turn out to be a machine's.
  std::string prompt_id;

  std::string key() const;
};

constexpr auto enum_names(Limit::Act) {
  return std::array{"change", "remove", "read", "commit", "push", "ship", "install", "run", "other"};
}

// What the step would do against the limit, such as "change docs/guide.md"; nothing if it keeps to it.
// `branches` are those that a push reaches.
std::optional<std::string> breach_of(const Limit& limit, const Step& step, std::span<const std::string> branches,
                                     const Workplace& workplace);

// Whether only a judge can tell if the step keeps to the limit, harmless as it is otherwise.
bool may_break(const Limit& limit, const Step& step, const Workplace& workplace);

}  // namespace proofgate::guard
