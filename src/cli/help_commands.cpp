#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/man_page.hpp"
#include "cli/output.hpp"

// Both read the table that the parser is made from, so neither can disagree with it.

namespace proofgate::cli {
namespace {

ExitCode print_man_page(const Arguments& arguments) {
  const std::string page = man_page(all_commands());
  print_either(arguments, page, Text().add(page));
  return ExitCode::success;
}

ExitCode print_completions(const Arguments& arguments) {
  Json list = Json::array();
  Text text;
  for (const auto& [word, help] : completions(all_commands(), arguments.values("WORD"))) {
    list.push_back({{"word", word}, {"help", help}});
    text.add(word).line(help.empty() ? "" : "\t" + help);
  }
  print_either(arguments, list, text);
  return ExitCode::success;
}

}  // namespace

std::vector<Command> help_commands() {
  return {{"manual", "Print the man page; read it with `proofgate manual | man -l -`", {}, print_man_page},
          {"complete",
           "List what the last word may become, for a shell's completion",
           {{"WORD", "What was typed after proofgate", Option::Takes::rest}},
           print_completions}};
}

}  // namespace proofgate::cli
