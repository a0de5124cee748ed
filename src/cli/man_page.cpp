#include "cli/man_page.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace proofgate::cli {
namespace {

constexpr std::string_view k_man_page = R"(.TH PROOFGATE 1 "" "Proofgate {version}"
.SH NAME
proofgate \- verify exact commits and gate agents' actions
.SH SYNOPSIS
\fBproofgate\fR \fICOMMAND\fR [\fB\-\-json\fR] [\fIARGUMENT\fR...]
.br
\fBproofgate\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBproofgate \-\-version\fR
.SH DESCRIPTION
{summary}
Progress and errors go to standard error. Every command takes:
.TP
\fB\-\-json\fR
{json}
.SH COMMANDS
{commands}.SH EXIT STATUS
.IP 0
PASS, PROVEN, HOLDS, ALLOW, or a command that simply worked
.IP 1
FAIL, BROKEN or BLOCK
.IP 2
Wrong usage
.IP 3
INCONCLUSIVE, REVIEW, UNCERTAIN or ERROR
.IP 4
The evidence is not valid, or is for another commit
.SH ENVIRONMENT
.TP
\fBPROOFGATE_HOME\fR
One folder for config.toml, policy.toml, keys, database and caches.
Unset, they are in ~/.config/proofgate, ~/.local/share/proofgate and ~/.cache/proofgate.
.SH SEE ALSO
The manual, which has the other variables, in /usr/share/doc/proofgate or /usr/local/share/doc/proofgate.
)";

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? R"(\&)" : "";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string option_heading(const Option& option) {
  if (option.is_positional()) return fmt::format(R"(\fI{}\fR)", roff(option.name));
  const std::string names = fmt::format(R"(\fB{}\fR)", fmt::join(base::split(roff(option.name), ','), ", "));
  return option.takes == Option::Takes::nothing ? names : fmt::format(R"({} \fI{}\fR)", names, roff(option.value_name));
}

std::string positional_usage(const Option& option) {
  using Takes = Option::Takes;
  if (option.takes == Takes::required_value) return option.name;
  if (option.takes == Takes::rest) return fmt::format("-- {}...", option.name);
  return fmt::format("[{}{}]", option.name, option.takes == Takes::values ? "..." : "");
}

std::string command_section(const Command& command) {
  std::string usage = command.name;
  std::string options;
  for (const Option& option : command.options) {
    if (option.is_positional()) usage += " " + positional_usage(option);
    options += fmt::format(".TP\n{}\n{}\n", option_heading(option), roff(option.help));
  }
  return fmt::format(".SS proofgate {}\n{}.\n{}", roff(usage), roff(command.help), options);
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
  std::string sections;
  for (const Command& command : commands) {
    if (command.run) sections += command_section(command);
  }
  return fmt::format(fmt::runtime(k_man_page), fmt::arg("version", PROOFGATE_VERSION), fmt::arg("summary", k_summary),
                     fmt::arg("json", k_json_help), fmt::arg("commands", sections));
}

}  // namespace proofgate::cli
