#include "gate/rules/actions/calls.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {
namespace {

struct CallSyntaxError {};

// Reads JSON, Python and JavaScript literals alike.
class CallParser {
 public:
  explicit CallParser(std::string_view text) : rest_(text) {}

  std::vector<Call> run() {
    while (!at_end()) {
      if (rest_[0] == '{' || rest_[0] == '[') {
        add_described(value(0));
      } else {
        add_written();
      }
      while (eat(";") || eat(",") || eat("&&") || eat("then ")) continue;
    }
    return std::move(calls_);
  }

 private:
  bool at_end() { return (rest_ = base::trim(rest_)).empty(); }

  bool eat(std::string_view token) {
    if (at_end() || !rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string bare_word() {
    const auto end = std::ranges::find_if_not(rest_, [](char c) { return is_identifier(c) || c == '.' || c == '-'; });
    if (end == rest_.begin()) throw CallSyntaxError{};
    std::string word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    return word;
  }

  void add_written() {
    eat("await ");
    Call call{.tool = bare_word()};
    if (eat("(")) {
      call.arguments = members(")", 0);
    } else {
      eat(":");
      if (!eat("{")) throw CallSyntaxError{};
      call.arguments = members("}", 0);
    }
    calls_.push_back(std::move(call));
  }

  // {"tool": "x", ...}, {"name": "x", "arguments": {...}}, or an array of them.
  void add_described(Argument object) {
    if (!object.members.empty() && object.members[0].name.empty()) {
      for (Argument& element : object.members) add_described(std::move(element));
      return;
    }
    for (const std::string_view field : facts("field_tool")) {
      const auto tool = std::ranges::find(object.members, field, &Argument::name);
      if (tool == object.members.end() || tool->type != Argument::Type::text) continue;
      std::string name = std::move(tool->text);
      object.members.erase(tool);
      calls_.push_back({std::move(name), std::move(object.members)});
      return;
    }
    throw CallSyntaxError{};
  }

  std::vector<Argument> members(std::string_view closing, int depth) {
    constexpr int k_max_depth = 16;
    if (depth > k_max_depth) throw CallSyntaxError{};
    std::vector<Argument> result;
    while (!eat(closing)) {
      Argument member = value(depth + 1);
      if (member.type != Argument::Type::list && (eat("=") || eat(":"))) {
        std::string name = std::move(member.text);
        member = value(depth + 1);
        member.name = std::move(name);
      }
      result.push_back(std::move(member));
      if (!eat(",") && !rest_.starts_with(closing)) throw CallSyntaxError{};
    }
    return result;
  }

  Argument value(int depth) {
    if (eat("{")) return {.members = members("}", depth)};
    if (eat("[")) return {.members = members("]", depth)};
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return {.type = Argument::Type::text, .text = quoted_text()};
    std::string word = bare_word();
    const bool number = is_digit(word[0]) && word.find_first_not_of("0123456789.") == std::string::npos;
    return {.type = number ? Argument::Type::number : Argument::Type::bare_word, .text = std::move(word)};
  }

  // Rewrites the string as JSON, whose parser knows the escapes.
  std::string quoted_text() {
    std::string json = "\"";
    std::size_t index = 1;
    for (; index < rest_.size() && rest_[index] != rest_[0]; ++index) {
      if (rest_[index] == '\\' && index + 1 < rest_.size()) {
        json += rest_[++index] == '\'' ? "'" : rest_.substr(index - 1, 2);
      } else if (rest_[index] != '\r') {
        json += rest_[index] == '"' ? "\\\"" : rest_[index] == '\n' ? "\\n" : rest_.substr(index, 1);
      }
    }
    if (index == rest_.size()) throw CallSyntaxError{};
    rest_.remove_prefix(index + 1);
    return base::parse_json(json + "\"").get<std::string>();
  }

  std::string_view rest_;
  std::vector<Call> calls_;
};

}  // namespace

std::optional<std::vector<Call>> parse_calls(std::string_view text) {
  // Spares prose and shell the cost of an exception.
  const std::size_t bracket = text.find_first_of("({[");
  if (bracket == std::string_view::npos || std::ranges::count(text.substr(0, bracket), ' ') > 1) return std::nullopt;
  try {
    return CallParser(text).run();
  } catch (const CallSyntaxError&) {
    return std::nullopt;
  } catch (const base::JsonError&) {
    return std::nullopt;
  }
}

}  // namespace proofgate::gate::rules
