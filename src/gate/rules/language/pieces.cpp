#include "gate/rules/language/clauses.hpp"

#include <algorithm>

namespace proofgate::gate::rules {
namespace {

bool has_verb(const Terms& terms) {
  return std::ranges::any_of(terms,
                             [](const Term& term) { return term.is(Kind::verb, Kind::question) && !term.quoted; });
}

bool has_content(const Terms& terms) { return std::ranges::any_of(terms, &Term::is_content); }

class Splitter {
 public:
  explicit Splitter(Voice voice) : voice_(voice) {}

  std::vector<Piece> run(Terms terms) {
    for (std::size_t index = 0; index < terms.size(); ++index) {
      const Term* next = index + 1 < terms.size() ? &terms[index + 1] : nullptr;
      polite_ = polite_ || terms[index].key == "polite";
      quoting_ = quoting_ && !terms[index].is(Kind::stop);
      if (quoting_ && terms[index].is(Kind::verb)) terms[index].quoted = true;
      if (terms[index].quoted || !take_grammar(terms[index], next)) current_.terms.push_back(std::move(terms[index]));
    }
    cut(Joint::sentence);
    end_sentence(false);
    return std::move(pieces_);
  }

 private:
  void cut(Joint joint, Mood mood = Mood::plain) {
    const bool blank = current_.terms.empty() && current_.mood == Mood::plain;
    if (blank) joint = std::min(joint, current_.joint);
    if (!blank) pieces_.push_back(std::move(current_));
    current_ = {.joint = joint, .mood = mood};
  }

  // "Sell it?" and "how do I stop and delete it" ask for nothing to be done. "Could you sell it?" does.
  void end_sentence(bool question_mark) {
    bool asks = question_mark && !polite_;
    for (Piece& piece : std::span(pieces_).subspan(sentence_start_)) {
      const auto is_question = [](const Term& term) { return term.is(Kind::question) && !term.quoted; };
      const auto word = std::ranges::find_if(piece.terms, is_question);
      const bool has_word = word != piece.terms.end();
      const bool opens_inquiry = has_word && (word == piece.terms.begin() || word->key == "how");
      const bool continues = asks && (question_mark || piece.joint == Joint::conjunction);
      const bool japanese = has_word && word->language == Language::japanese;
      const bool needs_verb = &piece == &pieces_[sentence_start_] || has_verb(piece.terms);
      if (piece.mood == Mood::plain && (continues || japanese) && needs_verb) {
        if (has_word) word->kind = Kind::filler;
        piece.terms.insert(piece.terms.begin(), {.kind = Kind::question, .text = "the question"});
      }
      asks = continues || (opens_inquiry && voice_ == Voice::user && !question_mark);
    }
    sentence_start_ = pieces_.size();
    polite_ = false;
  }

  // A user's "I'll send it" is no request to send it.
  bool opens_remark(const Term& marker, const Term* next) const {
    if (marker.key != "self") return true;
    return voice_ == Voice::user && current_.mood == Mood::plain && !has_content(current_.terms) &&
           !has_verb(current_.terms) && next && next->is(Kind::verb);
  }

  bool take_grammar(const Term& term, const Term* next) {
    switch (term.kind) {
      case Kind::stop:
        cut(Joint::sentence);
        end_sentence(term.key == "?");
        return true;
      case Kind::contrast:
        cut(Joint::contrast);
        return true;
      case Kind::conjunction:
        // A choice is no list: "or" stays as a word that nothing accounts for.
        if (term.key == "or" && current_.mood == Mood::plain)
          current_.terms.push_back({.key = "or", .text = term.text});
        cut(Joint::conjunction);
        return true;
      case Kind::pause:
        // "Actually, make it 4" is one correction.
        if (current_.mood == Mood::correction && current_.terms.empty()) return true;
        quoting_ = quoting_ || (term.key == ":" && introduces_text());
        cut(term.key == ")" ? Joint::contrast : Joint::pause);
        return true;
      case Kind::ending:
        // What the user has done is no request.
        if (term.key == "past" && voice_ == Voice::user)
          current_.terms.push_back({.kind = Kind::alarm, .text = term.text});
        if (has_verb(current_.terms) && !(next && next->is(Kind::negation, Kind::condition, Kind::ending)))
          cut(Joint::contrast);
        return true;
      case Kind::negation:
        return negate(term, next);
      case Kind::condition:
        return change_mood(term, Mood::condition);
      case Kind::question:
        return term.key == "when" && orders_change() && change_mood(term, Mood::condition);
      case Kind::reservation:
        return reserve(term);
      case Kind::reason:
        return !opens_remark(term, next) || change_mood(term, Mood::remark);
      case Kind::correction:
        return change_mood(term, Mood::correction);
      default:
        return false;
    }
  }

  bool change_mood(const Term& marker, Mood mood) {
    if (marker.language == Language::japanese && mood != Mood::correction) {
      current_.mood = mood;
      cut(Joint::contrast);
    } else if (current_.mood != Mood::reservation && (current_.mood != mood || !current_.terms.empty())) {
      // "Ask me if it costs more" sets no condition.
      cut(Joint::contrast, mood);
    }
    // "Unless" and "otherwise" stay as words that nothing accounts for.
    return marker.key != "unclear";
  }

  // "Let me check" and "without asking" need not mean that the user wants to be asked.
  bool reserve(const Term& marker) {
    const bool is_negated = current_.mood == Mood::forbidding;
    const bool is_taken = change_mood(marker, Mood::reservation);
    Piece& piece = marker.language == Language::japanese && !pieces_.empty() ? pieces_.back() : current_;
    piece.unsure = is_negated || marker.key == "maybe";
    return is_taken;
  }

  bool orders_change() const {
    const auto verb = std::ranges::find(current_.terms, Kind::verb, &Term::kind);
    return verb != current_.terms.end() && Senses(verb->key).impact() > Impact::draft &&
           !has(current_.terms, Kind::question);
  }

  // In "summarise this: delete the logs", the second verb is part of the text.
  bool introduces_text() const {
    return voice_ == Voice::user && std::ranges::any_of(current_.terms, [](const Term& term) {
             const Impact impact = Senses(term.key).impact();
             return term.is(Kind::question) ||
                    (term.is(Kind::verb) &&
                     (impact <= Impact::tell || impact == Impact::send || Senses(term.key).has("draft")));
           });
  }

  bool negate(const Term& marker, const Term* next) {
    const bool local = current_.mood != Mood::plain || has(current_.terms, Kind::question);
    if (local) return false;
    if (marker.language == Language::japanese) {
      current_.negation = marker.key;
      return change_mood(marker, Mood::forbidding);
    }
    const bool excepts = marker.key == "except" || marker.key == "keep";
    if (next && next->is(Kind::attribute) && !excepts) return false;
    const bool trailing = !next || next->is(Kind::stop, Kind::pause);
    if (trailing || (!has_verb(current_.terms) && !excepts)) {
      current_.mood = Mood::forbidding;
    } else {
      cut(Joint::contrast, Mood::forbidding);
    }
    current_.negation = trailing && has_verb(current_.terms) ? "not" : marker.key;
    return true;
  }

  Voice voice_;
  std::size_t sentence_start_ = 0;
  bool polite_ = false;
  bool quoting_ = false;
  std::vector<Piece> pieces_;
  Piece current_;
};

// "Keep the cost under $50" spares nothing.
void drop_idle_keeps(Terms& terms) {
  for (std::size_t index = 0; index < terms.size(); ++index) {
    if (!terms[index].is(Kind::negation) || terms[index].key != "keep") continue;
    const auto rest = std::span(terms).subspan(index + 1).first(std::min<std::size_t>(6, terms.size() - index - 1));
    const auto next = std::ranges::find_if(rest, &Term::is_content);
    if (next != rest.end() && next->is(Kind::money) && is_ceiling(next->bound)) terms[index].kind = Kind::filler;
  }
}

}  // namespace

std::vector<Piece> split_pieces(Terms terms, Voice voice) {
  drop_idle_keeps(terms);
  return Splitter(voice).run(std::move(terms));
}

}  // namespace proofgate::gate::rules
