#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate::shell {

struct Word {
  // Without its quotes, and with the script's own variables filled in.
  std::string text;
  // False when a part of it is only known once the script runs.
  bool known = true;
};

using Words = std::vector<Word>;

// The path as seen from where `folder` is seen.
Word resolved(const Word& folder, const Word& path);

// With spaces between them, as `eval` and `ssh` put words together.
std::string joined(std::span<const Word> words);
// As a person would type them.
std::string quoted(std::span<const Word> words);

bool is_pattern(std::string_view path);
bool is_identifier(char letter);

}  // namespace proofgate::shell
