#pragma once

#include <string_view>
#include <vector>

namespace proofgate::ecosystems::javascript {

struct JsToken {
  // A literal is a piece of a template, or a regular expression. A directive is a comment such as `// @ts-nocheck`.
  enum class Kind { word, string, literal, sign, directive };

  Kind kind;
  // A part of the code, quotes included.
  std::string_view text;
  // How many brackets are open around it. A bracket itself stands outside its pair.
  int depth;
  bool starts_line;

  std::string_view unquoted() const { return text.substr(1, text.size() - 2); }
};

// Takes any bytes, in linear time. It knows JavaScript and TypeScript well enough to pair their brackets, no better.
std::vector<JsToken> js_tokens(std::string_view code);

}  // namespace proofgate::ecosystems::javascript
