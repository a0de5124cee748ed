#include "gate/screening/deeds.hpp"

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_telling_operands = 5;

// The operands of the line come first and in order. An operand that follows an option may be that option's value.
bool fits_line(const Invocation& command, std::span<const std::string_view> line) {
  const auto places = command.operand_places();
  auto place = places.begin();
  for (const std::string_view wanted : line) {
    if (wanted.starts_with('-')) {
      if (!command.has(wanted)) return false;
      continue;
    }
    const auto is_wanted = [&] {
      const ShellWord& word = command.words[*place];
      return wanted == "$" ? !word.known : base::ascii_lower(word.text) == wanted;
    };
    while (place != places.end() && !is_wanted() && command.words[*place - 1].text.starts_with('-')) ++place;
    if (place == places.end() || !is_wanted()) return false;
    ++place;
  }
  return true;
}

}  // namespace

std::string_view listed_deed(const Invocation& command) {
  const std::string program = command.program();
  std::string_view best;
  std::size_t longest = 0;
  for (const std::string_view deed : rules::facts("deeds")) {
    for (const std::string_view line : rules::facts("does", deed)) {
      if (base::cut(line, " ").first != program) continue;
      const auto words = base::split(line, ' ');
      if (words.size() <= longest || !fits_line(command, std::span(words).subspan(1))) continue;
      best = deed;
      longest = words.size();
    }
  }
  return best;
}

std::string_view named_deed(std::string_view name) {
  std::string text = base::ascii_lower(rules::spaced(name));
  std::ranges::replace(text, ':', ' ');
  std::string_view previous;
  for (const std::string_view word : base::split(text, ' ')) {
    if (word.empty()) continue;
    const std::string pair = std::string(std::exchange(previous, word)) + " " + std::string(word);
    const auto starts_word = [&](std::string_view verb) {
      return word.starts_with(verb) && word.size() > verb.size() + 3;
    };
    if (std::ranges::any_of(rules::facts("glued"), starts_word)) return "delete";
    for (const std::string_view phrase : {std::string_view(pair), word}) {
      for (const std::string_view deed : rules::facts("deeds")) {
        if (is_among("says", phrase, deed)) return deed;
      }
    }
  }
  return {};
}

std::string_view named_deed(const Invocation& command) {
  std::string name = command.program();
  std::size_t count = 0;
  for (const std::size_t place : command.operand_places()) {
    const std::string& word = command.words[place].text;
    // Paths, addresses and sentences are what it works on.
    if (word.find_first_of("/. =") == std::string::npos) name += " " + word;
    if (++count == k_max_telling_operands) break;
  }
  return named_deed(name);
}

}  // namespace proofgate::gate
