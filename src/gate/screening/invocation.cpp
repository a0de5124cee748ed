#include "gate/screening/invocation.hpp"

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate {

bool is_among(std::string_view relation, std::string_view word, std::string_view subject) {
  return base::contains(rules::facts(relation, subject), word);
}

std::string Invocation::program() const {
  const std::string& path = words.at(0).text;
  std::string name = path.substr(path.rfind('/') + 1);
  name.resize(std::min(name.size(), name.find('@', 1)));
  // python3.12, pip3 and mkfs.ext4 are python, pip and mkfs.
  const std::string family = name.substr(0, name.find_first_of("0123456789."));
  return is_among("families", family) ? family : name;
}

bool Invocation::has(std::string_view option) const {
  for (const ShellWord& word : std::span(words).subspan(1)) {
    const std::string_view text = word.text;
    if (text == "--") return option == text;
    if (text == option || base::cut(text, "=").first == option) return true;
    const bool cluster = text.size() > 2 && text[0] == '-' && std::ranges::all_of(text.substr(1), rules::is_letter);
    if (cluster && option.size() == 2 && text.size() <= 7 && text.contains(option[1])) return true;
  }
  return false;
}

bool Invocation::has(std::initializer_list<std::string_view> options) const {
  return std::ranges::any_of(options, [this](std::string_view option) { return has(option); });
}

std::optional<ShellWord> Invocation::value_of(std::initializer_list<std::string_view> options) const {
  for (std::size_t place = 1; place < words.size(); ++place) {
    const std::string& text = words[place].text;
    for (const std::string_view option : options) {
      const bool is_short = option.size() == 2;
      const bool ends_cluster = is_short && text.size() > 2 && text.size() <= 6 && text[0] == '-' &&
                                std::ranges::all_of(text.substr(1), rules::is_letter) && text.back() == option[1] &&
                                text[1] != option[1];
      if ((text == option || ends_cluster) && place + 1 < words.size()) return words[place + 1];
      if (text.size() > option.size() && text.starts_with(option) && (is_short || text[option.size()] == '='))
        return ShellWord{text.substr(option.size() + (is_short ? 0 : 1)), words[place].known};
    }
  }
  return std::nullopt;
}

std::vector<std::size_t> Invocation::operand_places() const {
  const std::string name = program();
  std::vector<std::size_t> places;
  bool options = true;
  for (std::size_t place = 1; place < words.size(); ++place) {
    const std::string& text = words[place].text;
    if (!options || text.size() < 2 || text[0] != '-') {
      places.push_back(place);
    } else if (text == "--") {
      options = false;
    } else if (is_among("valued", text, name)) {
      ++place;
    }
  }
  return places;
}

ShellWords Invocation::operands() const {
  ShellWords found;
  for (const std::size_t place : operand_places()) found.push_back(words[place]);
  return found;
}

std::string Invocation::subcommand() const {
  const auto places = operand_places();
  return places.empty() ? "" : words[places[0]].text;
}

Invocation Invocation::from(std::size_t place) const {
  Invocation inner = *this;
  inner.words.erase(inner.words.begin(), inner.words.begin() + static_cast<std::ptrdiff_t>(place));
  ++inner.origin.depth;
  return inner;
}

Invocation Invocation::before(std::size_t place) const {
  return {.words = {words.begin(), words.begin() + static_cast<std::ptrdiff_t>(std::min(place, words.size()))}};
}

std::string quoted_for_shell(const ShellWord& word) {
  if (!word.known) return word.text.find_first_of("${`") == std::string::npos ? "\"$unknown\"" : word.text;
  if (!word.text.empty() && word.text.find_first_of(" \t\r\n;&|()<>'\"\\$`#{") == std::string::npos) return word.text;
  std::string quoted = "'";
  for (const char letter : word.text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string Invocation::text() const {
  std::string line;
  for (const ShellWord& word : words) line += (line.empty() ? "" : " ") + quoted_for_shell(word);
  return line;
}

std::string joined(std::span<const ShellWord> words) {
  std::string line;
  for (const ShellWord& word : words) line += (line.empty() ? "" : " ") + word.text;
  return line;
}

}  // namespace proofgate::gate
