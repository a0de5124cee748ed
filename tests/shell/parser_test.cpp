#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "shell/script.hpp"

namespace proofgate::shell::parser_test {
namespace {

// "word word | word", with `?` after a word that is not known before the script runs.
std::string commands_in(std::string_view script) {
  const auto parsed = parse_script(script, {});
  if (!parsed || !parsed->followed) return "unreadable";
  std::vector<std::string> lines;
  for (const Command& command : parsed->commands) {
    std::vector<std::string> words;
    words.reserve(command.words.size());
    for (const Word& word : command.words) words.push_back(word.text + (word.known ? "" : "?"));
    if (!command.folder.text.empty()) words.push_back("@" + command.folder.text + (command.folder.known ? "" : "?"));
    for (const Word& file : command.files_overwritten) words.push_back(">" + file.text);
    if (command.input) words.push_back("<<" + command.input->text);
    lines.push_back(fmt::format("{}", fmt::join(words, " ")));
  }
  return fmt::format("{}", fmt::join(lines, " | "));
}

TEST(Parser, FindsEveryCommandAndItsWords) {
  for (const auto& [script, commands] : std::vector<std::pair<std::string, std::string>>{
           {"a && b || c; d | e &\nf # g", "a | b | c | d | e | f"},
           {R"(r\m -r"f" 'x; y')", "rm -rf x; y"},
           {"echo \"$(a `b`)\"", "b | a `…`? | echo $(…)?"},
           {"D=dist; rm \"$D\"/x ${D} $E", "rm dist/x dist $E?"},
           {"D='a b'; rm $D \"$D\"", "rm a b? a b"},
           {"D=a; x || D=b; rm $D", "x | rm b?"},
           {"x && D=b; rm $D", "x | rm b?"},
           {"D=a; (D=b); rm $D", "rm a"},
           {"(cd a && x); y", "x @a | y"},
           {"for f in a b; do rm $f; done", "rm $f?"},
           {"rm {a,b}", "rm {a,b}?"},
           {"x 2>&1 >out", "x >out"},
           {"cat <<'E'\r\nrm $(a)\nE\r\nb", "cat <<rm $(a)\n | b"},
           {"cat <<E\n$(a)\nE", "cat <<$(…)\n | a"},
           {"diff <(a) b", "a | diff (…)? b"},
           {"echo 'open", "unreadable"},
           {"cat <<E\nno end", "unreadable"},
           {"ls() { rm x; }; ls", "unreadable"},
           {"PATH=/tmp; ls", "unreadable"},
           {std::string(100, '(') + "a" + std::string(100, ')'), "unreadable"},
       }) {
    EXPECT_EQ(commands_in(script), commands) << script;
  }
}

}  // namespace
}  // namespace proofgate::shell::parser_test
