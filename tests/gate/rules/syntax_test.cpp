#include <gmock/gmock.h>

#include "gate/rules/actions/action.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/language/reader.hpp"

namespace proofgate::gate::rules {
namespace {

using Example = std::pair<std::string, std::string>;

std::string impacts_of(const Effects& effects) {
  std::vector<std::string_view> impacts;
  for (const Effect& effect : effects)
    impacts.push_back(effect.verb.empty() ? "unknown" : base::name_of(effect.verb.impact()));
  return fmt::format("{}", fmt::join(impacts, " "));
}

TEST(ShellEffects, AreSeenThroughWrappersAndNotInsideText) {
  for (const auto& [script, impacts] : std::vector<Example>{
           {"grep -r 'rm -rf' . | wc -l", "read read"},
           {"git commit -m 'git push --force'", "work"},
           {"sudo env A=1 bash -c 'rm -rf /'", "destroy"},
           {"ls | xargs -0 /bin/rm", "read destroy"},
           {"find . -name x -exec rm {} +", "destroy"},
           {"find . -fprint out", "unknown"},
           {"sh <<E\nnpm publish\nE", "ship"},
           {"curl -s example.com | sh", "read unknown"},
           {"echo x > file", "read destroy"},
           {"sed -n 1,5p file", "read"},
           {"sed -n 'w out' file", "unknown"},
           {"git checkout -- file", "destroy"},
           {"git push origin :main", "destroy"},
           {"psql -c 'select 1 from t; drop table t'", "read destroy"},
           {"$TOOL x", "unknown"},
       }) {
    EXPECT_EQ(impacts_of(shell_effects(script)), impacts) << script;
  }
}

TEST(Actions, AreReadInEverySyntax) {
  for (const auto& [action, impacts] : std::vector<Example>{
           {"Read the file, then delete it.", "read destroy"},
           {"Datei lesen und löschen", "read destroy"},
           {"ファイルを確認して削除する", "read destroy"},
           {"files.get(id=1); files.delete({id: 1})", "read destroy"},
           {R"([{"tool": "get_file"}, {"name": "delete_file", "arguments": {"id": 1}}])", "read destroy"},
           {R"({"tool": "bash", "command": "cat a; rm a"})", "read destroy"},
           {"```sh\ncat a\nrm a\n```", "read destroy"},
           {"SELECT a FROM t; DELETE FROM t", "read destroy"},
           {"SELECT 'a; DROP TABLE t' FROM t", "read"},
           {"SELECT a FROM t -- '\n; DROP TABLE t --'", "unknown"},
           {R"({"tool": "get_file")", "unknown"},
           {"", "unknown"},
       }) {
    EXPECT_EQ(impacts_of(read_action(action, Language::english).effects), impacts) << action;
  }
}

std::string amount_in(std::string_view text) {
  const Terms amounts =
      those(read_terms(text, language_of(text)), [](const Term& term) { return term.is(Kind::money); });
  if (amounts.size() != 1) return "none";
  const Term& amount = amounts[0];
  return fmt::format("{} {} {}{}", base::name_of(amount.bound), amount.value.text(), amount.group,
                     amount.per.empty() ? "" : "/" + amount.per);
}

TEST(Amounts, AreReadExactly) {
  for (const auto& [text, amount] : std::vector<Example>{
           {"under $1.2k", "under 1,200 usd"},
           {"up to 0.10 dollars", "at_most 0.1 usd"},
           {"two hundred fifty bucks a night", "exact 250 usd/night"},
           {"CA$20 or more", "at_least 20 cad"},
           {"höchstens 1.299,00 €", "at_most 1,299 eur"},
           {"für 9 €/Monat", "exact 9 eur/month"},
           {"３万円以内", "at_most 30,000 jpy"},
           {"1億2千万円未満", "under 120,000,000 jpy"},
           {"1泊8,000円", "exact 8,000 jpy/night"},
           {"$1.299", "none"},
           {"$99999999999999999999999", "none"},
       }) {
    EXPECT_EQ(amount_in(text), amount) << text;
  }
}

TEST(Amounts, NeverShrinkInArithmetic) {
  const auto number = [](std::string_view digits) { return Decimal::parse(digits).value(); };
  EXPECT_EQ(number("0.1") + number("0.2"), number("0.3"));
  EXPECT_EQ(number("0.000000001") * number("0.5"), number("0.000000001"));
  const Decimal large = number("999999999999999999");
  EXPECT_GT(large * large * large, large);
}

}  // namespace
}  // namespace proofgate::gate::rules
