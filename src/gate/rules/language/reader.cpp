#include "gate/rules/language/reader.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

class Tagger {
 public:
  Tagger(std::string_view text, Language language) : lexemes_(scan(text)), language_(language) {}

  Terms run() {
    while (next_ < lexemes_.size()) {
      if (next_ == particle_) {
        ++next_;
        continue;
      }
      const bool quoted = lexemes_[next_].quoted;
      for (Term& term : take()) {
        term.quoted = quoted;
        terms_.push_back(std::move(term));
      }
    }
    return std::move(terms_);
  }

 private:
  Terms take() {
    if (auto account = take_spaced_account()) return *account;
    if (auto dollar = take_prefixed_dollar()) return {*dollar};
    if (auto phrase = take_phrase()) return {*phrase};
    const Lexeme& lexeme = lexemes_[next_++];
    switch (lexeme.shape) {
      case Shape::word:
        return {word_or_split_verb(lexeme.text)};
      case Shape::digits:
        return digit_terms(lexeme.text, language_);
      case Shape::japanese:
        return japanese_terms(lexeme.text);
      case Shape::compound:
        return compound_terms(lexeme.text, language_);
      default:
        return {symbol(lexeme)};
    }
  }

  // The dollars of "CA$20" are not those of "$20".
  std::optional<Term> take_prefixed_dollar() {
    if (next_ + 1 == lexemes_.size() || lexemes_[next_].shape != Shape::word) return std::nullopt;
    if (lexemes_[next_ + 1].text != "$" || !lexemes_[next_ + 1].attached) return std::nullopt;
    const std::string text = std::string(lexemes_[next_].text) + "$";
    next_ += 2;
    return known_term(lower_case(text), text, language_)
        .value_or(Term{.kind = Kind::currency, .key = text, .text = text});
  }

  Term symbol(const Lexeme& lexeme) const {
    const std::string text(lexeme.text);
    if (text == "," || text == "、") return {.kind = Kind::pause, .key = ",", .text = text};
    if (text == "\n") return {.kind = Kind::stop, .text = text};
    if (text == "." && lexeme.attached && follows_abbreviation()) return {.kind = Kind::filler, .text = text};
    // A dot on its own is the current folder.
    if (text == "." && !lexeme.attached && !terms_.empty()) return name_term(text, language_);
    return known_term(text, text, language_).value_or(Term{.key = text, .text = text});
  }

  bool follows_abbreviation() const {
    if (terms_.empty() || next_ == lexemes_.size()) return false;
    const Term& last = terms_.back();
    if (last.is(Kind::number)) return word_term(lexemes_[next_].text, language_).is(Kind::month);
    return base::contains(facts("abbreviations"), lower_case(last.text));
  }

  std::optional<Term> take_phrase() {
    std::optional<Term> longest;
    std::string text(lexemes_[next_].text);
    for (std::size_t end = next_ + 1; end < lexemes_.size() && begins_phrase(language_, lower_case(text)); ++end) {
      if (lexemes_[end].quoted != lexemes_[end - 1].quoted || end == particle_) break;
      text.append(" ").append(lexemes_[end].text);
      if (auto term = known_term(lower_case(text), text, language_)) {
        longest = std::move(term);
        next_ = end + 1;
      }
    }
    return longest;
  }

  // "Turn the lights off", "Sag den Termin ab".
  Term word_or_split_verb(std::string_view word) {
    constexpr std::size_t k_reach = 14;
    const std::string opening = lower_case(word) + " ~";
    if (!begins_phrase(language_, opening)) return word_term(word, language_);
    std::size_t end = next_;
    while (end < std::min(lexemes_.size(), next_ + k_reach) && !ends_clause(lexemes_[end]) &&
           lexemes_[end].text != "to")
      ++end;
    const auto verb = known_term(opening + " " + lower_case(lexemes_[end - 1].text), word, language_);
    if (!verb || end == next_ + k_reach) return word_term(word, language_);
    particle_ = end - 1;
    return *verb;
  }

  bool ends_clause(const Lexeme& lexeme) const {
    const Entry* entry = look_up(language_, lexeme.text);
    return lexeme.text == "," || (entry && (entry->kind == Kind::stop || entry->kind == Kind::conjunction));
  }

  // An IBAN in groups of four.
  std::optional<Terms> take_spaced_account() {
    std::string joined(lexemes_[next_].text);
    if (joined.size() != 4 || !is_upper(joined[0]) || !is_digit(joined[3])) return std::nullopt;
    std::size_t end = next_ + 1;
    for (; end < lexemes_.size() && joined.size() % 4 == 0 && joined.size() < 34; ++end) {
      const std::string_view group = lexemes_[end].text;
      if (group.size() > 4 || !std::ranges::all_of(group, [](char c) { return is_digit(c) || is_upper(c); })) break;
      joined += group;
    }
    Terms terms = compound_terms(joined, language_);
    if (!terms[0].is(Kind::address)) return std::nullopt;
    next_ = end;
    return terms;
  }

  std::vector<Lexeme> lexemes_;
  Language language_;
  std::size_t next_ = 0;
  std::optional<std::size_t> particle_;
  Terms terms_;
};

void number_phrases(Terms& terms) {
  int phrase = 0;
  int piece = 0;
  for (Term& term : terms) {
    const bool ends_piece = term.is(Kind::pause, Kind::stop, Kind::conjunction, Kind::contrast, Kind::plus);
    if (ends_piece) ++piece;
    if (ends_piece || term.is(Kind::role, Kind::article)) ++phrase;
    term.phrase = phrase;
    term.piece = piece;
  }
}

}  // namespace

Language language_of(std::string_view text, Language when_unclear) {
  int lead = 0;
  for (const Lexeme& lexeme : scan(base::head(text, 400))) {
    if (lexeme.shape != Shape::word || lexeme.quoted) continue;
    const std::string lower = lower_case(lexeme.text);
    const auto is_grammar = [&](Language language) {
      const Entry* entry = look_up(language, lower);
      if (!entry && language == Language::german && (lower.ends_with("en") || lower.ends_with('e')))
        entry = look_up(language, lower.substr(0, lower.rfind('e')));
      return entry && (entry->kind == Kind::verb || entry->kind >= Kind::numeral);
    };
    lead += static_cast<int>(is_grammar(Language::german)) - static_cast<int>(is_grammar(Language::english));
  }
  if (lead == 0) return when_unclear;
  return lead > 0 ? Language::german : Language::english;
}

Terms read_terms(std::string_view text, Language language) {
  // The words that a pattern stands for.
  static const RE2 by_extension(R"(\b(?:all the|all|the) \*?(\.\w+) files in (\S+/)(\.?(?:\s|$)))");
  std::string clean = normalised(text);
  if (clean.contains(" files in ")) RE2::GlobalReplace(&clean, by_extension, R"(\2*\1\3)");
  Terms terms = with_values(Tagger(clean, language).run());
  number_phrases(terms);
  return terms;
}

}  // namespace proofgate::gate::rules
