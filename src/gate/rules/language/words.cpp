#include "gate/rules/language/words.hpp"

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {
namespace {

const std::vector<std::string_view>& suffixes_of(Language language) {
  return facts(language == Language::german ? "german_suffixes" : "english_suffixes");
}

// The words that `lower` could be an inflection of.
std::vector<std::string> base_forms(std::string_view lower, Language language) {
  std::vector<std::string> forms;
  for (const std::string_view suffix : suffixes_of(language)) {
    if (!lower.ends_with(suffix) || lower.size() < suffix.size() + 2) continue;
    const std::string root(lower.substr(0, lower.size() - suffix.size()));
    if (language == Language::german || suffix == "s") {
      forms.push_back(root);
    } else if (suffix.starts_with("ie")) {
      forms.push_back(root + "y");
    } else if (suffix != "e") {
      forms.insert(forms.end(), {root + "e", root});
      if (root.back() == root[root.size() - 2]) forms.push_back(root.substr(0, root.size() - 1));
    }
  }
  return forms;
}

std::optional<Term> inflected_term(std::string_view lower, std::string_view text, Language language) {
  for (const std::string& form : base_forms(lower, language)) {
    auto term = known_term(form, text, language);
    if (!term) continue;
    const bool counts = lower.ends_with('s') || language == Language::german;
    if (term->is_wording() ||
        (counts && term->is(Kind::unit, Kind::attribute, Kind::label, Kind::currency, Kind::rate))) {
      term->inflected = language == Language::english;
      return term;
    }
  }
  return std::nullopt;
}

// The longest known phrase at the start. One that would end inside a katakana word is a coincidence.
std::optional<Term> longest_japanese(std::string_view run) {
  constexpr std::size_t k_character = 3;
  constexpr std::size_t k_longest = 12 * k_character;
  for (std::size_t end = std::min(run.size(), k_longest); end >= k_character; end -= k_character) {
    const bool splits_loanword = first_character(run.substr(end - k_character)).script == Script::katakana &&
                                 first_character(run.substr(end)).script == Script::katakana;
    if (splits_loanword) continue;
    if (auto term = known_term(run.substr(0, end), run.substr(0, end), Language::japanese)) return term;
  }
  return std::nullopt;
}

}  // namespace

std::string stem(std::string_view lower, Language language) {
  lower = lower.ends_with("'s") ? lower.substr(0, lower.size() - 2) : lower;
  if (language == Language::japanese || lower.ends_with("ss")) return std::string(lower);
  for (const std::string_view suffix : suffixes_of(language)) {
    if (!lower.ends_with(suffix) || lower.size() < suffix.size() + 3) continue;
    return std::string(lower.substr(0, lower.size() - suffix.size())) + (suffix.starts_with("ie") ? "y" : "");
  }
  return std::string(lower);
}

std::optional<Term> known_term(std::string_view phrase, std::string_view text, Language language) {
  const Entry* entry = look_up(language, phrase);
  if (!entry) return std::nullopt;
  Term term{.kind = entry->kind,
            .key = std::string(entry->key),
            .group = std::string(entry->group),
            .text = std::string(text),
            .language = language,
            .harmless = entry->harmless};
  if (term.key.empty()) {
    term.key = term.is(Kind::verb) ? std::string(phrase) : stem(phrase, language);
  } else if (term.is(Kind::noun, Kind::word)) {
    // So that "Stühle" meets "chairs" though the English file has no line for them.
    term.key = stem(term.key, Language::english);
  }
  if (term.is(Kind::numeral, Kind::scale, Kind::fraction)) term.value = Decimal::parse(term.key).value();
  return term;
}

Term word_term(std::string_view text, Language language) {
  const std::string lower = lower_case(text);
  std::optional<Term> term = lower == text ? std::nullopt : known_term(text, text, language);
  if (!term) term = known_term(lower, text, language);
  if (!term && lower.ends_with("'s")) term = known_term(lower.substr(0, lower.size() - 2), text, language);
  if (!term) term = inflected_term(lower, text, language);
  if (!term) term = Term{.key = stem(lower, language), .text = std::string(text), .language = language};
  term->plural =
      language == Language::english && lower.ends_with('s') && !lower.ends_with("ss") && !lower.ends_with("'s");
  return *term;
}

Terms japanese_terms(std::string_view run) {
  Terms terms;
  std::optional<Script> unknown_script;
  while (!run.empty()) {
    const auto [script, bytes] = first_character(run);
    const bool inside_loanword = script == Script::katakana && unknown_script == script;
    auto known = inside_loanword ? std::nullopt : longest_japanese(run);
    // A lone kanji inside an unknown word belongs to that word, as 機 in 清浄機 or 三 in 三菱 would.
    if (known && known->text.size() == bytes && script == Script::kanji && unknown_script == script &&
        !base::contains(facts("japanese_suffixes"), known->text)) {
      known.reset();
    }
    if (known) {
      run.remove_prefix(known->text.size());
      terms.push_back(std::move(*known));
      unknown_script.reset();
      continue;
    }
    if (unknown_script != script) terms.push_back({.language = Language::japanese});
    terms.back().text += run.substr(0, bytes);
    terms.back().key += run.substr(0, bytes);
    unknown_script = script;
    run.remove_prefix(bytes);
  }
  return terms;
}

Term english_term(std::string_view word) { return word_term(word, Language::english); }

std::string spaced(std::string_view identifier) {
  std::string words;
  char previous = ' ';
  for (const char letter : identifier) {
    if (is_upper(letter) && is_letter(previous) && !is_upper(previous)) words += ' ';
    words += std::string_view("_.-/").contains(letter) ? ' ' : letter;
    previous = letter;
  }
  return base::ascii_lower(words);
}

}  // namespace proofgate::gate::rules
