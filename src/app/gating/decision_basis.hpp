#pragma once

#include "base/json.hpp"
#include "gate/guarded_call.hpp"
#include "gate/ruling.hpp"

namespace proofgate::app {

// Whoever first made the verdict as strict as it is, or the user who lifted it. An ERROR is nobody's.
enum class Decider { rules, judge, hosted, policy, user, nobody };
constexpr auto enum_names(Decider) { return std::array{"rules", "judge", "hosted", "policy", "user", "nobody"}; }

struct UsersWords {
  std::string text;
  // The agent's message, when the text is a bare yes to it.
  std::string answering;
};

// Who decided, and on which of the user's words. It is kept beside the answer, and is not signed.
struct DecisionBasis {
  // Absent while the engine's answer stands.
  std::optional<Decider> decider;
  std::vector<UsersWords> words;
  // A hosted engine's rationale for an ALLOW that was overruled. The envelope has it among the objections.
  std::vector<std::string> overruled_remarks;

  // Puts our own objections on top of the engine's answer.
  void overrule(gate::Decision& decision, const std::vector<gate::Objection>& objections);
};

std::vector<gate::Objection> of_policy(std::vector<gate::Objection> objections);

// The messages that the rules held a call to. Where they name none, or others decided, the user's last one.
std::vector<UsersWords> words_behind(const gate::Decision& decision, const std::vector<gate::Turn>& turns);
// Cut to a length that suits a quotation.
UsersWords quoted_words(std::string_view text);

Json words_json(const std::vector<UsersWords>& words);
Json basis_json(const DecisionBasis& basis, const gate::Ruling& ruling);
// Of anything else than basis_json's, as in the rows of earlier releases, it makes an empty one.
DecisionBasis read_basis(const Json& json);

}  // namespace proofgate::app
