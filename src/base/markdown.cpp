#include "base/markdown.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace proofgate::base {
namespace {

// More backticks than the text has in a row.
std::string delimiter_for(std::string_view text) {
  std::string delimiter = "`";
  while (text.contains(delimiter)) delimiter += '`';
  return delimiter;
}

}  // namespace

std::string inline_text(std::string_view text, std::size_t max_units) {
  std::string line = shortened(text, max_units);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string code_span(std::string_view text, std::size_t max_units) {
  // GitHub's renderer takes no more than 80 backticks for a delimiter, so a run of them is broken up.
  std::string line;
  for (const char letter : inline_text(text, max_units)) {
    if (letter == '`' && line.ends_with("```")) line += ' ';
    line += letter;
  }
  return fmt::format("{0}{1}{2}{1}{0}", delimiter_for(line), line.empty() || line.contains('`') ? " " : "", line);
}

std::string code_block(std::string_view text, std::string_view language) {
  // The same renderer stops counting a fence at 255, so no fence is safe. A line that is indented by four closes none.
  std::string block = fmt::format("```{}\n", language);
  const std::string safe = printable(text);
  for (const std::string_view line : split(safe, '\n'))
    block += fmt::format("{}{}\n", trim(line).starts_with("```") ? "    " : "", line);
  return block + "```\n";
}

}  // namespace proofgate::base
