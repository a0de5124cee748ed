#include <CLI/CLI.hpp>
#include <csignal>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/file_mask.hpp"
#include "cli/output.hpp"

namespace proofgate::cli {
namespace {

void declare_option(const Option& option, CLI::App& parser) {
  using Takes = Option::Takes;
  if (option.takes == Takes::nothing) {
    parser.add_flag(option.name)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* added = parser.add_option(option.name)->description(option.help);
  added->type_name(option.is_positional() ? "" : option.value_name)->required(option.takes == Takes::required_value);
  if (option.takes == Takes::values || option.takes == Takes::rest)
    added->take_all()->allow_extra_args(option.is_positional());
}

CLI::App& declare_command(const Command& command, CLI::App& program) {
  const auto [first, second] = base::cut(command.name, " ");
  CLI::App& parent = second.empty() ? program : *program.get_subcommand(std::string(first));
  CLI::App& parser = *parent.add_subcommand(std::string(second.empty() ? first : second), command.help);
  parser.require_subcommand(command.run ? 0 : 1);
  for (const Option& option : command.options) declare_option(option, parser);
  if (command.run) parser.add_flag("--json")->description(k_json_help);
  return parser;
}

using Words = std::vector<std::string>;

// The parser would rewrite some words, such as "[a,b]", so another program's command line never gets to it.
Words take_rest(Words& words, const std::vector<Command>& commands) {
  const auto dashes = std::ranges::find(words, "--");
  const auto name = std::find_if(words.begin(), dashes, [](const std::string& word) { return !word.starts_with('-'); });
  if (dashes == words.end()) return {};
  const auto command = std::ranges::find(commands, *name, &Command::name);
  if (command == commands.end() || std::ranges::count(command->options, Option::Takes::rest, &Option::takes) == 0)
    return {};
  Words rest(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return rest;
}

Arguments given_arguments(const Command& command, const CLI::App& parser, const CLI::App& program, const Words& rest) {
  std::map<std::string, std::vector<std::string>> given;
  for (const Option& option : command.options) {
    const std::string name(base::cut(option.name, ",").first);
    if (parser.count(name) > 0) given[name] = parser.get_option(name)->results();
    if (option.takes == Option::Takes::rest) std::ranges::copy(rest, std::back_inserter(given[name]));
  }
  if (parser.count("--json") + program.count("--json") > 0) given["--json"] = {"true"};
  return Arguments(std::move(given));
}

ExitCode run_command(const Command& command, const Arguments& arguments) {
  try {
    const ExitCode code = command.run(arguments);
    finish_output();
    return code;
  } catch (const std::exception& failure) {
    return report_failure(failure, arguments.wants_json());
  }
}

// Declaring them all takes a tenth of a hook call, and only help and mistakes need them all.
std::vector<Command> commands_for(const Words& words) {
  std::vector<Command> commands = all_commands();
  const auto is_other = [&](const Command& command) { return base::cut(command.name, " ").first != words.front(); };
  if (!words.empty() && !std::ranges::all_of(commands, is_other)) std::erase_if(commands, is_other);
  return commands;
}

ExitCode run_program(Words words) {
  CLI::App program(k_summary, "proofgate");
  program.set_version_flag("--version", "proofgate " PROOFGATE_VERSION);
  program.add_flag("--json")->group("");
  program.require_subcommand(0, 1);
  const std::vector<Command> commands = commands_for(words);
  std::vector<const CLI::App*> parsers;
  parsers.reserve(commands.size());
  for (const Command& command : commands) parsers.push_back(&declare_command(command, program));
  const Words rest = take_rest(words, commands);
  try {
    program.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    return static_cast<ExitCode>(program.exit(request));
  } catch (const CLI::ParseError& mistake) {
    const auto chosen = program.get_subcommands();
    return report_failure(base::UsageError(fmt::format("{}\nSee `proofgate {}--help`.", mistake.what(),
                                                       chosen.empty() ? "" : chosen.front()->get_name() + " ")),
                          base::contains(words, "--json"));
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const Command& command = commands[index];
    if (command.run && parsers[index]->parsed())
      return run_command(command, given_arguments(command, *parsers[index], program, rest));
  }
  print_note(program.help());
  return ExitCode::usage;
}

}  // namespace
}  // namespace proofgate::cli

int main(int count, char** words) {
  proofgate::cli::replace_file_mask();
  std::signal(SIGPIPE, SIG_IGN);
  // A parent that ignores this signal would keep us from learning how our children end.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return static_cast<int>(proofgate::cli::run_program({words + std::min(count, 1), words + count}));
  } catch (const std::exception& failure) {
    return static_cast<int>(proofgate::cli::report_failure(failure, false));
  }
}
