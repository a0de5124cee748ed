#include "gate/rules/checks/acceptance.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {
namespace {

constexpr std::size_t k_max_reply_bytes = 80;

const RE2& list_item() {
  static const RE2 item(R"((?:(\d+)[.)]|[-*])\s+(.*?)[.]?)");
  return item;
}

// The numbers in a reply of numbers and assents. Nothing for any other reply.
std::optional<std::set<std::string>> numbers_picked(std::string_view reply) {
  static const RE2 word(R"([\s,.!&。]*([^\s,.!&。]+))");
  if (reply.size() > k_max_reply_bytes || base::trim(reply).empty()) return std::nullopt;
  const std::string lower = base::ascii_lower(reply);
  std::set<std::string> numbers;
  re2::StringPiece rest(lower);
  for (std::string each; RE2::Consume(&rest, word, &each);) {
    if (base::parse_number<unsigned>(each)) {
      numbers.insert(each);
    } else if (!base::contains(facts("assents"), each) && (each != "and" || numbers.empty())) {
      return std::nullopt;
    }
  }
  // "Thanks" alone accepts nothing.
  return lower.starts_with("thanks") ? std::nullopt : std::optional(numbers);
}

// The last question of the message, as an order. Empty for one that only asks whether to go on.
std::optional<std::string> asked_for(std::string_view message) {
  static const RE2 last_question(R"((?s)(?:.*(?:[.!?:]\s|\n))?\s*([^\n]+?)\?[\s*]*)");
  static const RE2 offer(
      R"((?i)(?:(?:shall|should|can|may) I|(?:do you |would you )?(?:want|like) me to|ok(?:ay)? to)\s+)");
  static const RE2 choice(R"((?i)\b(?:or|which)\b)");
  std::string question;
  if (!RE2::FullMatch(message, last_question, &question) || RE2::PartialMatch(question, choice)) return std::nullopt;
  re2::StringPiece order(question);
  RE2::Consume(&order, offer);
  const std::string text(order.data(), order.size());
  return is_assent(text) ? "" : text + ".";
}

}  // namespace

bool is_assent(std::string_view reply) {
  const auto numbers = numbers_picked(reply);
  return numbers && numbers->empty();
}

std::optional<std::string> accepted_part(std::string_view agent_message, std::string_view reply) {
  static const RE2 intention(
      R"((?i)\bI(?:['’]ll|['’]d| will| would| can| propose to| suggest we) ([^\n]+?)(?:[.:]\s|\n))");
  const auto numbers = numbers_picked(reply);
  if (!numbers || agent_message.empty()) return std::nullopt;
  auto question = asked_for(agent_message);
  if (numbers->empty() && question != "") return question;
  std::string items;
  std::set<std::string> found;
  for (const std::string_view line : base::lines(agent_message)) {
    std::string number;
    std::string text;
    if (!RE2::FullMatch(line, list_item(), &number, &text) || (!numbers->empty() && !numbers->contains(number)))
      continue;
    // Two lists leave open which one is meant.
    if (!number.empty() && !found.insert(number).second) return std::nullopt;
    items += text + ".\n";
  }
  if (items.empty() && numbers->empty() && RE2::PartialMatch(agent_message, intention, &items)) items += ".";
  return items.empty() ? std::nullopt : std::optional(items);
}

std::optional<std::string> listed_steps(std::string_view plan) {
  std::string steps;
  for (const std::string_view line : base::lines(plan)) {
    std::string text(line);
    RE2::FullMatch(line, list_item(), static_cast<void*>(nullptr), &text);
    if (!line.starts_with('#')) steps += text + (text.ends_with('.') ? "\n" : ".\n");
  }
  return steps;
}

}  // namespace proofgate::gate::rules
