#pragma once

#include "gate/rules/checks/pairing.hpp"

namespace proofgate::gate::rules {

// One side of a pairing.
struct Side {
  const Alignment& alignment;
  bool asked;

  std::span<const Term> terms() const { return asked ? alignment.asked() : alignment.done(); }
  bool matched(const Term& term) const {
    return (asked ? alignment.answer_to(term) : alignment.source_of(term)) != nullptr;
  }
  Side other() const { return {alignment, !asked}; }

  // The term before or after this one in its phrase.
  const Term* neighbour(const Term& term, int step) const {
    const auto index = static_cast<std::size_t>(&term - terms().data() + step);
    return index < terms().size() && terms()[index].phrase == term.phrase ? &terms()[index] : nullptr;
  }
};

// German capitalises every noun, so only in English does a capital mark a name.
bool is_english_name(const Term& term);
// "File" and "branch" name a sort of thing; "size" and "date" do not.
bool is_sort(const Term& term);
// The "plan" of "phone plan" makes it another thing.
bool heads_compound(const Side& side, const Term& term);
// Whether a generic noun can do without a counterpart. "The file notes.txt" and "notes.txt" are one thing. "Bob's
// files" and "Bob" are not, nor "the branch x" and `rm x`.
bool only_names_sort(const Pairing& pairing, const Side& side, const Term& generic);

}  // namespace proofgate::gate::rules
