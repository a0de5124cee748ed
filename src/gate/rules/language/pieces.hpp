#pragma once

#include "gate/rules/language/clauses.hpp"

namespace proofgate::gate::rules {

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
