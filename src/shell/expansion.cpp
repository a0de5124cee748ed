#include "shell/expansion.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace proofgate::shell {
namespace {

bool has_computed_part(std::string_view text) { return text.find_first_of("$`(") != std::string_view::npos; }

// The parser marks as unknown what the shell would make several words of.
void add_fields(const Word& word, Words& fields) {
  const auto [before, rest] = base::cut(word.text, "{");
  const auto [choices, after] = base::cut(rest, "}");
  const bool is_literal = !word.known && !has_computed_part(word.text) && !rest.contains('{');
  if (is_literal && choices.contains(',')) {
    for (const std::string_view choice : base::split(choices, ','))
      fields.push_back({std::string(before).append(choice).append(after)});
  } else if (is_literal && word.text.contains(' ') && rest.empty()) {
    for (const std::string_view field : base::split(word.text, ' ')) {
      if (!field.empty()) fields.push_back({std::string(field)});
    }
  } else {
    fields.push_back(word);
  }
}

Command with_fields(Command command) {
  for (const Word& word : std::exchange(command.words, {})) add_fields(word, command.words);
  return command;
}

// Says whether the word had the variable.
bool fill_in(Word& word, const std::string& variable, const Word& value) {
  bool found = false;
  for (auto at = word.known ? std::string::npos : word.text.find(variable); at != std::string::npos;) {
    const bool is_whole = !is_identifier(word.text[at + variable.size()]);
    if (is_whole) word.text.replace(at, variable.size(), value.text);
    found = found || is_whole;
    at = word.text.find(variable, at + (is_whole ? value.text.size() : 1));
  }
  if (found) word.known = value.known && !has_computed_part(word.text) && !word.text.contains('{');
  return found;
}

}  // namespace

std::vector<Command> expanded(const Command& command) {
  std::vector<Command> rounds;
  const std::string variable = "$" + command.loop.name;
  for (const Word& value : command.loop.values) {
    Command round = command;
    bool differs = fill_in(round.folder, variable, value);
    for (Words* words : {&round.words, &round.files_overwritten, &round.files_appended, &round.files_read}) {
      for (Word& word : *words) differs = fill_in(word, variable, value) || differs;
    }
    if (differs) rounds.push_back(with_fields(std::move(round)));
  }
  if (rounds.empty()) rounds.push_back(with_fields(command));
  return rounds;
}

}  // namespace proofgate::shell
