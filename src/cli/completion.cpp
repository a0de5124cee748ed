#include "cli/completion.hpp"

#include <span>

#include "base/text.hpp"

namespace proofgate::cli {
namespace {

std::vector<Completion> subcommands_of(const std::vector<Command>& commands, const std::string& prefix) {
  std::vector<Completion> found;
  for (const Command& command : commands) {
    if (command.name.starts_with(prefix) && command.name.find(' ', prefix.size()) == std::string::npos)
      found.push_back({command.name.substr(prefix.size()), command.help});
  }
  return found;
}

std::vector<Completion> flags_of(const Command& command) {
  std::vector<Completion> found;
  for (const Option& option : command.options) {
    if (!option.is_positional()) found.push_back({std::string(base::cut(option.name, ",").first), option.help});
  }
  found.insert(found.end(), {{"--json", k_json_help}, {"--help", "Print the command's help"}});
  return found;
}

// The option or positional argument that the word after `given` belongs to, if any.
const Option* next_to_fill(const Command& command, std::span<const std::string> given) {
  const auto end = command.options.end();
  auto positional = std::ranges::find_if(command.options, &Option::is_positional);
  auto open_flag = end;
  for (const std::string& word : given) {
    if (std::exchange(open_flag, end) != end) continue;
    if (word.starts_with('-')) {
      open_flag = std::ranges::find_if(command.options, [&](const Option& option) {
        return option.takes != Option::Takes::nothing && base::contains(base::split(option.name, ','), word);
      });
    } else if (positional != end) {
      positional = std::find_if(positional + 1, end, std::mem_fn(&Option::is_positional));
    }
  }
  const auto next = open_flag != end ? open_flag : positional;
  return next == end ? nullptr : &*next;
}

std::vector<Completion> all_that_follows(const std::vector<Command>& commands, std::span<const std::string> given,
                                         bool wants_flag) {
  std::string prefix;
  for (; !given.empty(); given = given.subspan(1)) {
    if (given.front().starts_with('-')) continue;
    const auto command = std::ranges::find(commands, prefix + given.front(), &Command::name);
    if (command == commands.end()) return {};
    prefix = command->name + " ";
    if (!command->run) continue;
    const Option* const next = next_to_fill(*command, given.subspan(1));
    if (next == nullptr || (wants_flag && next->is_positional())) return flags_of(*command);
    std::vector<Completion> values;
    values.reserve(next->suggestions.size());
    for (const std::string& value : next->suggestions) values.push_back({value, ""});
    return values;
  }
  return subcommands_of(commands, prefix);
}

}  // namespace

std::vector<Completion> completions(const std::vector<Command>& commands, std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  const std::string start = words.back();
  words.pop_back();
  if (base::contains(words, "--")) return {};
  std::vector<Completion> found = all_that_follows(commands, words, start.starts_with('-'));
  std::erase_if(found, [&](const Completion& completion) { return !completion.word.starts_with(start); });
  return found;
}

}  // namespace proofgate::cli
