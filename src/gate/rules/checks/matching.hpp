#pragma once

#include <optional>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// Whether `done` is the thing that `asked` names, or lies within its bound. Negation is not looked at.
bool denotes(const Term& asked, const Term& done);
// The same, and both or neither are negated.
bool satisfies(const Term& asked, const Term& done);
// Two dates, two colours, two addresses: one could stand in the other's place.
bool same_sort(const Term& first, const Term& second);
// Something that an action would have to say if it were so: recurring, forced, insured.
bool is_marked(const Term& term);
bool any_denotes(std::span<const Term> terms, const Term& term);

// Which term of an effect answers which term of a request.
class Alignment {
 public:
  // With `loose_names`, contract_signed.pdf stands for "the signed contract".
  Alignment(std::span<const Term> asked, std::span<const Term> done, bool loose_names);

  // The term of the effect that answers this one of the request, and the reverse.
  const Term* answer_to(const Term& asked) const { return answers_[&asked - asked_.data()]; }
  const Term* source_of(const Term& done) const { return sources_[&done - done_.data()]; }
  std::span<const Term> asked() const { return asked_; }
  std::span<const Term> done() const { return done_; }
  // How many terms on both sides have no counterpart and need one.
  std::size_t gaps() const;

 private:
  void link(const Term& asked, const Term& done);
  void link_best(const Term& asked);
  void link_rest(const Term& done);
  void link_parts(const Term& name, std::span<const Term> words, bool name_is_asked);
  void link_path(const Term& path);

  std::span<const Term> asked_;
  std::span<const Term> done_;
  std::vector<const Term*> answers_;
  std::vector<const Term*> sources_;
};

}  // namespace proofgate::gate::rules
