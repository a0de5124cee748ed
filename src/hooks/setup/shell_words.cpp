#include "hooks/setup/shell_words.hpp"

#include <re2/re2.h>

namespace proofgate::hooks {

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (std::string word : words) {
    if (!RE2::FullMatch(word, R"([\w@%+=:,./-]+)")) {
      RE2::GlobalReplace(&word, "'", R"('\\'')");
      word = "'" + word + "'";
    }
    line += (line.empty() ? "" : " ") + word;
  }
  return line;
}

}  // namespace proofgate::hooks
