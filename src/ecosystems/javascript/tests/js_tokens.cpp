#include "ecosystems/javascript/tests/js_tokens.hpp"

#include <cctype>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

bool is_word_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter >= 0x80;
}

class JsScanner {
 public:
  explicit JsScanner(std::string_view code) : rest_(base::without_bom(code)) {}

  std::vector<JsToken> scan() {
    while (!rest_.empty()) {
      const unsigned char first = rest_.front();
      if (std::isspace(first) != 0) {
        starts_line_ = starts_line_ || first == '\n';
        rest_.remove_prefix(1);
      } else if (is_word_letter(first)) {
        take(Kind::word, std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin());
      } else if (rest_.starts_with("//") || rest_.starts_with("/*")) {
        scan_comment();
      } else if (first == '`' || (first == '}' && open_.ends_with('`'))) {
        scan_template_piece();
      } else if (first == '"' || first == '\'') {
        take(Kind::string, length_within_line());
      } else if (first == '/' && expects_operand()) {
        take(Kind::literal, length_within_line());
      } else {
        scan_sign();
      }
    }
    return std::move(tokens_);
  }

 private:
  using Kind = JsToken::Kind;

  void take(Kind kind, std::size_t length) {
    // A quote with nothing after it is no string.
    if (kind == Kind::string && length < 2) kind = Kind::sign;
    tokens_.push_back(
        {kind, rest_.substr(0, length), static_cast<int>(open_.size()), std::exchange(starts_line_, false)});
    rest_.remove_prefix(tokens_.back().text.size());
  }

  bool expects_operand() const {
    if (tokens_.empty()) return true;
    const JsToken& last = tokens_.back();
    return last.kind == Kind::sign ? !std::string_view(")]}<").contains(last.text) : last.text == "return";
  }

  // Of a string or a regular expression. One that is not closed, such as an apostrophe in JSX, ends with its line.
  std::size_t length_within_line() const {
    const char mark = rest_.front();
    bool in_class = false;
    std::size_t at = 1;
    for (; at < rest_.size() && rest_[at] != '\n'; ++at) {
      if (rest_[at] == mark && !in_class) return at + 1;
      if (mark == '/' && (rest_[at] == '[' || rest_[at] == ']')) in_class = rest_[at] == '[';
      if (rest_[at] == '\\') ++at;
    }
    return std::min(at, rest_.size());
  }

  void scan_comment() {
    const bool is_block = rest_.starts_with("/*");
    const std::size_t end = rest_.find(is_block ? "*/" : "\n", 2);
    const std::string_view comment = rest_.substr(0, is_block && end != std::string_view::npos ? end + 2 : end);
    if (comment.contains("@ts-") || comment.contains("@vitest-") || comment.contains("@jest-")) {
      take(Kind::directive, comment.size());
    } else {
      starts_line_ = starts_line_ || comment.contains('\n');
      rest_.remove_prefix(comment.size());
    }
  }

  void scan_template_piece() {
    if (rest_.front() == '}') open_.pop_back();
    std::size_t at = 1;
    while (at < rest_.size() && rest_[at] != '`' && !rest_.substr(at).starts_with("${"))
      at += rest_[at] == '\\' ? 2 : 1;
    const bool goes_on = at < rest_.size() && rest_[at] == '$';
    take(Kind::literal, at + (goes_on ? 2 : 1));
    if (goes_on) open_ += '`';
  }

  void scan_sign() {
    const char sign = rest_.front();
    if (std::string_view(")]}").contains(sign) && !open_.empty()) open_.pop_back();
    take(Kind::sign, 1);
    if (std::string_view("([{").contains(sign)) open_ += sign;
  }

  std::string_view rest_;
  // The brackets that are open, with ` for a template's ${.
  std::string open_;
  bool starts_line_ = true;
  std::vector<JsToken> tokens_;
};

}  // namespace

std::vector<JsToken> js_tokens(std::string_view code) { return JsScanner(code).scan(); }

}  // namespace proofgate::ecosystems::javascript
