#include "gate/rules/language/clauses.hpp"

#include <algorithm>

#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

// English puts the verb first. German puts it first or last, and Japanese last.
Terms::iterator find_verb(Terms& terms, Voice voice) {
  const auto is_verb = [](const Term& term) { return term.is(Kind::verb, Kind::question) && !term.quoted; };
  const auto first = std::ranges::find_if(terms, [](const Term& term) {
    const bool adverb = term.is(Kind::attribute, Kind::word) && term.text.ends_with("ly") && !term.quoted;
    return !term.is(Kind::filler) && !adverb && term.key != "self" && !(term.is(Kind::role) && term.key == "to");
  });
  const bool opens = first != terms.end() && is_verb(*first) && first->language != Language::japanese;
  const bool german_noun = opens && first->text.ends_with("ung") && is_verb(terms.back());
  if (opens && !german_noun && (!first->inflected || voice == Voice::agent)) return first;
  const auto last = std::find_if(terms.rbegin(), terms.rend(), [&](const Term& term) {
    return is_verb(term) && term.language != Language::english && !term.inflected;
  });
  return last == terms.rend() ? terms.end() : std::prev(last.base());
}

// The noun that says what a light verb does. It ends its phrase, and no preposition governs it.
Terms::iterator action_noun(Terms& terms, Terms::iterator verb) {
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    if (term->is(Kind::role) && term->language == Language::english) break;
    const bool modifies = term->language == Language::english && term + 1 != terms.end() && term[1].is_wording();
    if (!term->is(Kind::verb) || term->quoted || term == verb || modifies) continue;
    // To run a search is to search, and to submit a review is not to review.
    if (!Senses(term->key).only_looks() || Senses(verb->key).has("run")) return term;
  }
  return terms.end();
}

// Moves the verb out of the terms. In "issue a refund" the noun is the verb.
void take_verb(Terms& terms, Clause& clause, Voice voice) {
  auto verb = find_verb(terms, voice);
  if (verb == terms.end()) return;
  if (Senses(verb->key).has("do")) {
    const auto noun = action_noun(terms, verb);
    if (noun != terms.end()) {
      verb->kind = Kind::filler;
      verb = noun;
    }
  }
  clause.verb = Senses(verb->is(Kind::question) ? "read" : verb->key);
  clause.text = verb->text;
  clause.verb.drop("do");
  if (auto brought = brought_by(*verb)) {
    *verb = std::move(*brought);
  } else {
    terms.erase(verb);
  }
}

// After a comma, "order 5521" may be a noun; "cancel the order" is not.
bool surely_verb(const Piece& piece) {
  if (piece.joint == Joint::sentence || piece.terms[0].language != Language::english) return true;
  const auto verb = std::ranges::find(piece.terms, Kind::verb, &Term::kind);
  return piece.terms.end() - verb > 1 &&
         verb[1].is(Kind::article, Kind::pronoun, Kind::all, Kind::address, Kind::name, Kind::money);
}

// In "to Ann and Bob", the "to" governs Bob too.
void carry_recipient_role(const Terms& before, Terms& terms) {
  if (before.empty() || before.back().role != Role::to || terms.empty() || terms[0].role != Role::none) return;
  if (!terms[0].is(Kind::address) && (!terms[0].is(Kind::word) || !terms[0].is_capitalised())) return;
  for (Term& term : terms) {
    if (term.phrase == terms[0].phrase) term.role = Role::to;
  }
}

// The first word of ビルド成果物 is no verb.
void mark_japanese_nouns(Terms& terms) {
  for (std::size_t index = 0; index + 1 < terms.size(); ++index) {
    const Term& next = terms[index + 1];
    if (!terms[index].is(Kind::verb) || terms[index].language != Language::japanese) continue;
    terms[index].inflected =
        next.text == "の" || (next.is(Kind::noun, Kind::word) && first_character(next.text).script != Script::hiragana);
  }
}

bool only_limits(const Terms& terms) {
  return std::ranges::all_of(terms, [](const Term& term) { return !term.is_content() || is_ceiling(term.bound); });
}

// Gives each piece without a verb to the clause that it belongs to.
class Assembler {
 public:
  explicit Assembler(Voice voice) : voice_(voice) {}

  std::vector<Clause> run(std::vector<Piece> pieces) {
    for (Piece& piece : pieces) {
      if (piece.joint == Joint::sentence) end_sentence();
      add(std::move(piece));
    }
    end_sentence();
    if (!waiting_.empty()) clauses_.push_back({.terms = std::move(waiting_)});
    return std::move(clauses_);
  }

 private:
  void add(Piece piece) {
    Clause clause{.mood = piece.mood, .excepts = piece.negation == "except"};
    const bool opens_unknown = piece.joint != Joint::pause && starts_with_unknown_word(piece.terms) &&
                               (piece.joint == Joint::sentence || !piece.terms[0].is_capitalised());
    const bool japanese =
        std::ranges::any_of(piece.terms, [](const Term& term) { return term.language == Language::japanese; });
    clause.unsure = piece.unsure || (piece.mood == Mood::plain && !piece.terms.empty() && !surely_verb(piece));
    if (may_have_verb(piece)) take_verb(piece.terms, clause, piece.mood == Mood::plain ? voice_ : Voice::agent);

    inherit_mood(piece, clause);
    last_mood_ = clause.mood;
    clause.terms = content_of(std::move(piece.terms));
    if (clause.mood != Mood::plain) {
      clauses_.push_back(std::move(clause));
    } else if (!clause.verb.empty() && !(clause.verb.has("use") && latest_)) {
      append(waiting_, std::move(clause.terms));
      clause.terms = std::exchange(waiting_, {});
      open_ = latest_ = clauses_.size();
      clauses_.push_back(std::move(clause));
    } else {
      // An unknown word where a verb could stand may ask for more, and so may the fillers of "and me".
      const bool is_emptied = piece.joint == Joint::conjunction && clause.terms.empty();
      if ((opens_unknown || is_emptied) && latest_ && voice_ == Voice::user) clauses_[*latest_].unsure = true;
      if (open_) carry_recipient_role(clauses_[*open_].terms, clause.terms);
      append(open_ && !japanese ? clauses_[*open_].terms : waiting_, std::move(clause.terms));
    }
  }

  // In "except backups" and "no upgrades" a verb's word is a noun; in "without sending" it is not.
  bool may_have_verb(const Piece& piece) const {
    if (piece.mood == Mood::condition || piece.mood == Mood::remark || piece.terms.empty()) return false;
    const bool continues =
        piece.mood == Mood::plain && last_mood_ == Mood::forbidding && piece.joint >= Joint::conjunction;
    if (continues) return !piece.terms[0].plural;
    // The "unlocked" of "black, unlocked, for $649".
    if (piece.mood == Mood::plain && piece.joint == Joint::pause && piece.terms[0].inflected && !surely_verb(piece))
      return false;
    return piece.negation.empty() || piece.negation == "not" || piece.terms[0].text.ends_with("ing");
  }

  // "Don't delete A, B or C" goes on forbidding, and "if A and B" goes on with its condition.
  void inherit_mood(const Piece& piece, Clause& clause) const {
    if (clause.mood != Mood::plain || piece.joint < Joint::conjunction) return;
    if (clause.verb.empty() && only_limits(piece.terms)) return;
    const bool continues_condition =
        last_mood_ == Mood::condition && clause.verb.empty() && std::ranges::any_of(piece.terms, &Term::is_content);
    if (last_mood_ == Mood::forbidding || last_mood_ == Mood::reservation || continues_condition) {
      clause.mood = last_mood_;
      clause.excepts = !clauses_.empty() && clauses_.back().excepts;
      clause.unsure = true;
    }
  }

  static bool starts_with_unknown_word(const Terms& terms) {
    const auto first = std::ranges::find_if(terms, [](const Term& term) { return !term.is(Kind::filler); });
    return first != terms.end() && first->is(Kind::word) && !first->quoted;
  }

  void end_sentence() {
    if (latest_) append(clauses_[*latest_].terms, std::exchange(waiting_, {}));
    open_.reset();
  }

  Voice voice_;
  std::vector<Clause> clauses_;
  Terms waiting_;
  // The last plain clause of this sentence, and of the whole text.
  std::optional<std::size_t> open_;
  std::optional<std::size_t> latest_;
  Mood last_mood_ = Mood::plain;
};

}  // namespace

std::vector<Clause> read_clauses(Terms terms, Voice voice) {
  mark_japanese_nouns(terms);
  return Assembler(voice).run(split_pieces(std::move(terms), voice));
}

}  // namespace proofgate::gate::rules
