#pragma once

#include <optional>

#include "gate/rules/language/term.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {

enum class Mood { plain, forbidding, condition, reservation, correction, remark };

// A verb with all that belongs to it: one request of a mandate, or one effect of an action.
struct Clause {
  Mood mood = Mood::plain;
  // Empty when no known verb was found.
  Senses verb;
  // The verb as written, or the command.
  std::string text;
  // Content, and the markers `label`, `included`, `plus` and `pronoun`.
  Terms terms;
  // The grammar allows another reading, so nothing can be proven from it.
  bool unsure = false;
  // A prohibition that takes a part out of what was asked for: "except the dentist".
  bool excepts = false;
  // It came from a call or a command, where an unknown word cannot be a second verb.
  bool structured = false;
  // The rules do not know what one of the call's arguments does.
  bool has_unknown_argument = false;

  bool is_dry_run() const {
    return std::ranges::any_of(terms, [](const Term& term) { return term.group == "rehearsal" && !term.negated; });
  }
};

// One thing that an action does, whether it was written as prose, a call, SQL or a command.
using Effect = Clause;
using Effects = std::vector<Effect>;

inline Effect unknown_effect(std::string_view text) { return {.text = std::string(text)}; }

// Who wrote the text. An agent may report in the past tense; a user who says "deleted" is not asking for it.
enum class Voice { user, agent };

std::vector<Clause> read_clauses(Terms terms, Voice voice);

// The content of a phrase in which no word acts as a verb, with roles and negation applied.
Terms content_of(Terms terms);

// The word that a verb brings with it, if any: to empty is to delete "all", and to text is to send "by SMS".
std::optional<Term> brought_by(const Term& verb);

// What "it" stands for after this clause.
Terms antecedent_in(const Clause& clause);

// Narrows "send" to paying when there is an amount, and rules that out when there is none.
void settle_sense(Senses& verb, const Terms& terms, Voice voice);

enum class Joint { sentence, contrast, conjunction, pause };

// The text between two joints.
struct Piece {
  Joint joint = Joint::sentence;
  Mood mood = Mood::plain;
  Terms terms;
  bool unsure = false;
  // The key of the negation that made it forbidding.
  std::string negation;
};

// Cuts at sentence ends, commas, conjunctions and the words that change the mood.
std::vector<Piece> split_pieces(Terms terms, Voice voice);

}  // namespace proofgate::gate::rules
