#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/text.hpp"
#include "cli/commands.hpp"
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
  added->type_name(option.name.starts_with('-') ? option.value_name : "")
      ->required(option.takes == Takes::required_value);
  if (option.takes == Takes::values) added->take_all()->allow_extra_args(!option.name.starts_with('-'));
}

CLI::App& declare_command(const Command& command, CLI::App& program) {
  const auto [first, second] = base::cut(command.name, " ");
  CLI::App& parent = second.empty() ? program : *program.get_subcommand(std::string(first));
  CLI::App& parser = *parent.add_subcommand(std::string(second.empty() ? first : second), command.help);
  parser.require_subcommand(command.run ? 0 : 1);
  for (const Option& option : command.options) declare_option(option, parser);
  if (command.run) parser.add_flag("--json")->description("Print one JSON value and nothing else");
  return parser;
}

Arguments given_arguments(const Command& command, const CLI::App& parser, const CLI::App& program) {
  std::map<std::string, std::vector<std::string>> given;
  for (const Option& option : command.options) {
    const std::string name(base::cut(option.name, ",").first);
    if (parser.count(name) > 0) given[name] = parser.get_option(name)->results();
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

ExitCode run_program(int count, char** words) {
  CLI::App program("Proofgate verifies exact commits and gates agents' actions, and signs each answer.", "proofgate");
  program.set_version_flag("--version", "proofgate " PROOFGATE_VERSION);
  program.add_flag("--json")->group("");
  program.require_subcommand(0, 1);
  const std::vector<Command> commands = all_commands();
  std::vector<const CLI::App*> parsers;
  parsers.reserve(commands.size());
  for (const Command& command : commands) parsers.push_back(&declare_command(command, program));
  try {
    program.parse(count, words);
  } catch (const CLI::Success& request) {
    return static_cast<ExitCode>(program.exit(request));
  } catch (const CLI::ParseError& mistake) {
    const auto chosen = program.get_subcommands();
    return report_failure(base::UsageError(fmt::format("{}\nSee `proofgate {}--help`.", mistake.what(),
                                                       chosen.empty() ? "" : chosen.front()->get_name() + " ")),
                          base::contains(std::vector<std::string_view>(words, words + count), "--json"));
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const Command& command = commands[index];
    if (command.run && parsers[index]->parsed())
      return run_command(command, given_arguments(command, *parsers[index], program));
  }
  print_note(program.help());
  return ExitCode::usage;
}

}  // namespace
}  // namespace proofgate::cli

int main(int count, char** words) {
  // Sandboxed jobs must be able to read the caches. What is private says so itself.
  umask(022);
  std::signal(SIGPIPE, SIG_IGN);
  // A parent that ignores this signal would keep us from learning how our children end.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return static_cast<int>(proofgate::cli::run_program(count, words));
  } catch (const std::exception& failure) {
    return static_cast<int>(proofgate::cli::report_failure(failure, false));
  }
}
