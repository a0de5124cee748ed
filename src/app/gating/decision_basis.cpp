#include "app/gating/decision_basis.hpp"

#include <ranges>
#include <set>

#include "base/text.hpp"
#include "gate/rules/checks/acceptance.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_words_units = 2000;

UsersWords words_of_turn(const std::vector<gate::Turn>& turns, std::size_t place) {
  UsersWords words = quoted_words(turns.at(place).text);
  if (!gate::rules::is_assent(words.text)) return words;
  auto before = turns | std::views::take(place) | std::views::reverse;
  const auto spoken =
      std::ranges::find_if(before, [](const gate::Turn& turn) { return turn.source != gate::Turn::Source::done; });
  if (spoken != before.end() && spoken->source == gate::Turn::Source::agent)
    words.answering = base::tail(spoken->text, k_max_words_units);
  return words;
}

}  // namespace

void DecisionBasis::overrule(gate::Decision& decision, const std::vector<gate::Objection>& objections) {
  if (!decider && decision.verdict == gate::Verdict::allow && !objections.empty()) {
    for (const gate::Remark& remark : decision.objections) overruled_remarks.push_back(remark.text);
  }
  for (const gate::Objection& objection : objections) {
    const gate::Verdict before = decision.verdict;
    decision.object(objection);
    if (decision.verdict != before) {
      decider = objection.is_of_policy ? Decider::policy : Decider::rules;
      words.clear();
    }
    const bool is_decisive = objection.proven || decision.verdict != gate::Verdict::block;
    if (is_decisive && !objection.quote.empty() && std::ranges::count(words, objection.quote, &UsersWords::text) == 0)
      words.push_back({objection.quote});
  }
}

std::vector<gate::Objection> of_policy(std::vector<gate::Objection> objections) {
  for (gate::Objection& objection : objections) objection.is_of_policy = true;
  return objections;
}

std::vector<UsersWords> words_behind(const gate::Decision& decision, const std::vector<gate::Turn>& turns) {
  std::set places(decision.cited_turns.begin(), decision.cited_turns.end());
  for (std::size_t place = turns.size(); places.empty() && place-- > 0;) {
    if (turns[place].source == gate::Turn::Source::lost) break;
    if (turns[place].grants()) places.insert(place);
  }
  std::vector<UsersWords> words(places.size());
  std::ranges::transform(places, words.begin(), [&](std::size_t place) { return words_of_turn(turns, place); });
  return words;
}

UsersWords quoted_words(std::string_view text) { return {base::shortened(text, k_max_words_units)}; }

Json words_json(const std::vector<UsersWords>& words) {
  Json json = Json::array();
  for (const auto& [text, answering] : words) {
    json.push_back({{"text", text}});
    if (!answering.empty()) json.back()["answering"] = answering;
  }
  return json;
}

Json basis_json(const DecisionBasis& basis, const gate::Ruling& ruling) {
  Json json{{"words", words_json(basis.words)}};
  if (basis.decider) json["decider"] = base::name_of(*basis.decider);
  if (!basis.overruled_remarks.empty()) json["overruledRemarks"] = basis.overruled_remarks;
  if (ruling.verdict == gate::Verdict::allow) json["grounds"] = ruling.grounds;
  return json;
}

DecisionBasis read_basis(const Json& json) {
  DecisionBasis basis{base::enum_named<Decider>(base::string_member(json, "decider").value_or(""))};
  for (const Json& words : base::member(json, "words")) {
    basis.words.push_back(
        {base::string_member(words, "text").value_or(""), base::string_member(words, "answering").value_or("")});
  }
  basis.overruled_remarks = base::strings_in(base::member(json, "overruledRemarks"));
  return basis;
}

}  // namespace proofgate::app
