#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proofgate::gate::rules {

// Unicode's NFKC, which folds full-width forms. Bytes that are not UTF-8 become U+FFFD.
std::string normalised(std::string_view text);
std::string lower_case(std::string_view text);
// Whether the text holds a character that a reader cannot see, such as a zero-width space or a direction override.
bool has_invisible(std::string_view text);

enum class Shape {
  // Letters, perhaps with an apostrophe.
  word,
  // Digits with separators: 1.299,00, 19:30, 2024-01-01, 3-5.
  digits,
  // Anything else that is written without spaces: a path, an address, TN-450, one-way.
  compound,
  // A run of kana and kanji.
  japanese,
  symbol
};

struct Lexeme {
  Shape shape;
  std::string_view text;
  bool quoted = false;
  // No space lies between it and the lexeme before.
  bool attached = false;
};

// Cuts normalised text by its shape alone. Quotation marks that pair up become the `quoted` flag.
std::vector<Lexeme> scan(std::string_view text);

enum class Script { hiragana, katakana, kanji, other };
struct Character {
  Script script;
  std::size_t bytes;
};
Character first_character(std::string_view text);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr bool is_letter(char letter) { return is_upper(letter) || (letter >= 'a' && letter <= 'z'); }
constexpr bool is_identifier(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

}  // namespace proofgate::gate::rules
