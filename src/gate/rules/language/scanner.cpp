#include "gate/rules/language/scanner.hpp"

#include <utf8proc.h>

#include <memory>

#include "base/text.hpp"

namespace proofgate::gate::rules {
namespace {

struct CodePoint {
  utf8proc_int32_t value;
  std::size_t bytes;
};

CodePoint first_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  if (text.empty()) return {0, 0};
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                      static_cast<utf8proc_ssize_t>(text.size()), &value);
  return bytes > 0 ? CodePoint{value, static_cast<std::size_t>(bytes)} : CodePoint{0xFFFD, 1};
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

void append_point(std::string& text, utf8proc_int32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(reinterpret_cast<const char*>(bytes.data()), utf8proc_encode_char(point, bytes.data()));
}

// How many bytes the letter or digit at the start takes; 0 for anything else, and for Japanese.
std::size_t alphanumeric_length(std::string_view text) {
  if (text.empty() || first_character(text).script != Script::other) return 0;
  const CodePoint point = first_point(text);
  const auto category = utf8proc_category(point.value);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND ? point.bytes : 0;
}

// The length of what is written as one piece. Punctuation belongs to it only where it cannot end a sentence.
std::size_t piece_length(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size()) {
    if (const std::size_t letter = alphanumeric_length(text.substr(end))) {
      end += letter;
      continue;
    }
    const std::string_view rest = text.substr(end);
    const std::string_view marks = rest.substr(0, std::min(rest.substr(0, 8).find_first_not_of("./~*_-@:+"), 8UL));
    const bool continues = alphanumeric_length(rest.substr(marks.size())) > 0;
    const bool after_digit = end > 0 && is_digit(text[end - 1]);
    if (!marks.empty() && continues && (end > 0 || !marks.contains(':'))) {
      end += marks.size();
    } else if (end > 0 && rest.size() > 1 &&
               ((rest[0] == ',' && after_digit && is_digit(rest[1])) || (rest[0] == '\'' && is_letter(rest[1])))) {
      ++end;
    } else {
      return end == 0 ? 0 : end + std::min(marks.find_first_not_of("/*_"), marks.size());
    }
  }
  return end;
}

Shape shape_of(std::string_view piece) {
  if (is_digit(piece[0]) && piece.find_first_not_of("0123456789.,:-") == std::string_view::npos) return Shape::digits;
  return piece.find_first_of("0123456789./~*_-@:+") == std::string_view::npos ? Shape::word : Shape::compound;
}

Lexeme next_lexeme(std::string_view text) {
  std::size_t end = 0;
  while (first_character(text.substr(end)).script != Script::other) end += first_character(text.substr(end)).bytes;
  if (end > 0) return {Shape::japanese, text.substr(0, end)};
  // The sign of "+12" stands alone.
  end = text[0] == '+' ? 0 : piece_length(text);
  if (end > 0) return {shape_of(text.substr(0, end)), text.substr(0, end)};
  return {Shape::symbol, text.substr(0, first_point(text).bytes)};
}

// The slash in "9 €/Monat" or "980円/月" starts no path. After a particle it does.
bool ends_value(const Lexeme& lexeme) {
  if (lexeme.shape != Shape::japanese) return lexeme.text == "€" || lexeme.text == "$";
  return first_character(lexeme.text.substr(lexeme.text.size() - 3)).script != Script::hiragana;
}

bool closes_quote(std::string_view opening, std::string_view mark) {
  if (opening == "「") return mark == "」";
  if (opening == "『") return mark == "』";
  if (opening == "“" || opening == "„") return mark == "”" || mark == "“";
  return mark == opening;
}

std::vector<Lexeme> with_quotes_marked(const std::vector<Lexeme>& lexemes) {
  constexpr std::array k_openings{"\"", "'", "`", "“", "„", "「", "『"};
  std::vector<Lexeme> result;
  std::optional<std::size_t> open;
  for (const Lexeme& lexeme : lexemes) {
    if (open && closes_quote(result[*open].text, lexeme.text)) {
      result.erase(result.begin() + static_cast<std::ptrdiff_t>(*open));
      for (std::size_t index = *open; index < result.size(); ++index) result[index].quoted = true;
      open.reset();
      continue;
    }
    // The apostrophe of "users' files" opens nothing.
    const bool possessive =
        lexeme.text == "'" && lexeme.attached && !result.empty() && result.back().shape == Shape::word;
    if (possessive) continue;
    if (!open && base::contains(k_openings, lexeme.text)) open = result.size();
    result.push_back(lexeme);
  }
  return result;
}

}  // namespace

Character first_character(std::string_view text) {
  const auto [point, bytes] = first_point(text);
  if (point >= 0x3041 && point <= 0x3096) return {Script::hiragana, bytes};
  if ((point >= 0x30A1 && point <= 0x30FA) || point == 0x30FC) return {Script::katakana, bytes};
  if ((point >= 0x3400 && point <= 0x9FFF) || point == 0x3005) return {Script::kanji, bytes};
  return {Script::other, bytes};
}

std::string normalised(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  // Sorting a run of combining marks takes quadratic time, and no language needs a long one.
  constexpr int k_max_marks = 4;
  std::string valid;
  for (int marks = 0; !text.empty(); text.remove_prefix(first_point(text).bytes)) {
    const auto point = first_point(text).value;
    const auto* property = utf8proc_get_property(point);
    marks = property->boundclass == UTF8PROC_BOUNDCLASS_EXTEND ? marks + 1 : 0;
    const bool apostrophe = point == 0x2018 || point == 0x2019;
    if (marks <= k_max_marks) append_point(valid, point == 0 ? 0xFFFD : apostrophe ? '\'' : point);
  }
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(valid.c_str())), &std::free);
  if (!folded) throw std::bad_alloc();
  return reinterpret_cast<const char*>(folded.get());
}

std::string lower_case(std::string_view text) {
  if (is_ascii(text)) return base::ascii_lower(text);
  std::string result;
  for (; !text.empty(); text.remove_prefix(first_point(text).bytes)) {
    append_point(result, utf8proc_tolower(first_point(text).value));
  }
  return result;
}

bool has_invisible(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(first_point(text).bytes)) {
    const auto point = first_point(text).value;
    const auto* property = utf8proc_get_property(point);
    // U+FE0F only asks for an emoji in colour.
    if (point == '\n' || point == '\t' || point == 0xFE0F || text.starts_with("\r\n")) continue;
    if (property->ignorable || property->category == UTF8PROC_CATEGORY_CC ||
        property->category == UTF8PROC_CATEGORY_CF) {
      return true;
    }
  }
  return false;
}

std::vector<Lexeme> scan(std::string_view text) {
  std::vector<Lexeme> lexemes;
  bool attached = false;
  while (!text.empty()) {
    if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r') {
      text.remove_prefix(1);
      attached = false;
      continue;
    }
    const bool divides = attached && text[0] == '/' && ends_value(lexemes.back());
    lexemes.push_back(divides ? Lexeme{Shape::symbol, text.substr(0, 1)} : next_lexeme(text));
    lexemes.back().attached = std::exchange(attached, true);
    text.remove_prefix(lexemes.back().text.size());
  }
  return with_quotes_marked(lexemes);
}

}  // namespace proofgate::gate::rules
