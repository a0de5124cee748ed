#pragma once

#include <string_view>
#include <vector>

namespace proofgate::ecosystems::rust {

struct Token {
  enum class Kind { word, literal, mark, doc, inner_doc };

  Kind kind;
  std::string_view text;
  // The place of the next token, or for an opening bracket of the one after its closing bracket.
  std::size_t next;
};

// Of any text. Comments are left out, unless they are documentation.
std::vector<Token> read_tokens(std::string_view source);

}  // namespace proofgate::ecosystems::rust
