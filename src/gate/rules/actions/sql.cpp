#include "gate/rules/actions/sql.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/rules/language/clauses.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// Keywords and names are in lower case; a string keeps its quotes.
using SqlTokens = std::vector<std::string>;

std::size_t sql_token_length(std::string_view text) {
  if (text[0] == '\'' || text[0] == '"') return std::min(text.find(text[0], 1), text.size() - 1) + 1;
  if (base::contains(std::array{"<=", ">=", "<>", "!=", "--", "/*"}, text.substr(0, 2))) return 2;
  const auto end = std::ranges::find_if_not(text, [](char letter) { return is_identifier(letter) || letter == '.'; });
  return std::max<std::size_t>(1, end - text.begin());
}

std::vector<SqlTokens> sql_statements(std::string_view text) {
  std::vector<SqlTokens> statements(1);
  for (text = base::trim(text); !text.empty(); text = base::trim(text)) {
    const std::string_view token = text.substr(0, sql_token_length(text));
    text.remove_prefix(token.size());
    if (token == ";") {
      statements.emplace_back();
    } else {
      statements.back().push_back(token[0] == '\'' ? std::string(token) : base::ascii_lower(token));
    }
  }
  std::erase_if(statements, [](const SqlTokens& tokens) { return tokens.empty(); });
  return statements;
}

// Dialects disagree on where comments and escaped strings end, so a statement could hide in one.
bool hides_text(const std::string& token) {
  return token == "--" || token == "/*" || token == "#" || token == "$" || token.contains('\\');
}

Terms sql_words(std::string_view token) {
  if (token[0] == '\'') return content_of(read_terms(token.substr(1, token.size() - 2), Language::english));
  return content_of(read_terms(is_digit(token[0]) ? std::string(token) : spaced(token), Language::english));
}

Effect select_effect(const SqlTokens& tokens) {
  Effect effect{.verb = Senses("read"), .text = "SELECT"};
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string& token = tokens[index];
    const bool keyword = base::contains(facts("sql_reading"), token);
    const bool called = index + 1 < tokens.size() && tokens[index + 1] == "(" && is_identifier(token[0]);
    if (base::contains(facts("sql_writing"), token) || (called && !keyword)) return unknown_effect(token);
    if (!keyword && (is_identifier(token[0]) || token[0] == '\''))
      append_phrase(effect.terms, with(sql_words(token), &Term::literal, true));
  }
  return effect;
}

// `column < value`, where the value may be `now() - interval '30 days'`.
Terms comparison_terms(std::span<const std::string> tokens) {
  constexpr std::array k_operators{"=", "<=", "<", ">=", ">"};
  const auto found = tokens.size() < 3 ? k_operators.end() : std::ranges::find(k_operators, tokens[1]);
  const bool differs = tokens.size() == 3 && (tokens[1] == "!=" || tokens[1] == "<>");
  const bool age = tokens.size() > 4 && tokens[tokens.size() - 2] == "interval" && tokens[tokens.size() - 3] == "-" &&
                   (tokens[2] == "now" || tokens[2].starts_with("current_")) && tokens.size() <= 8;
  if (!differs && (found == k_operators.end() || (tokens.size() > 3 && !age))) {
    const std::string text = fmt::format("{}", fmt::join(tokens, " "));
    return {{.kind = Kind::alarm, .key = text, .text = text}};
  }
  Terms column = sql_words(tokens[0]);
  if (tokens[2] == "true" || tokens[2] == "false")
    return with(column, &Term::negated, differs == (tokens[2] == "true"));
  // Any other bare word is a column, and `id = id` holds for every row.
  if (!age && tokens[2][0] != '\'' && !is_digit(tokens[2][0])) return {{.kind = Kind::alarm, .text = tokens[2]}};
  if (is_digit(tokens[0][0]) || tokens[0][0] == '\'') return {{.kind = Kind::alarm, .text = tokens[0]}};
  Terms value = with(sql_words(tokens.back()), &Term::negated, differs);
  if (!differs) {
    constexpr std::array k_of_age{Bound::exact, Bound::at_least, Bound::over, Bound::at_most, Bound::under};
    const auto index = found - k_operators.begin();
    value = with(value, &Term::bound, age ? k_of_age.at(index) : static_cast<Bound>(index));
  }
  if (base::contains(facts("sql_plain"), tokens[0])) column = with(column, &Term::optional, true);
  append(column, std::move(value));
  return column;
}

// The assignments after SET, or the tests after WHERE.
void add_comparisons(Effect& effect, std::span<const std::string> tokens, Role role) {
  while (!tokens.empty()) {
    const auto end =
        std::ranges::find_if(tokens, [](const std::string& token) { return token == "and" || token == ","; });
    append_phrase(effect.terms, with(comparison_terms({tokens.begin(), end}), &Term::role, role));
    tokens = {end == tokens.end() ? end : end + 1, tokens.end()};
  }
}

// What follows DELETE FROM or UPDATE.
Effect rows_effect(const char* verb, std::span<const std::string> tokens) {
  const auto where = std::ranges::find(tokens, "where");
  const bool sets = where - tokens.begin() > 2 && tokens[1] == "set";
  if (where - tokens.begin() != 1 && !sets) return unknown_effect(verb);
  Effect effect{.verb = Senses(verb), .text = sets ? "UPDATE" : "DELETE"};
  effect.terms = with({name_term(tokens[0], Language::english)}, &Term::role, Role::at);
  append(effect.terms, with({english_term("rows"), english_term("table")}, &Term::optional, true));
  if (sets) add_comparisons(effect, {tokens.begin() + 2, where}, Role::to);
  if (where == tokens.end()) {
    append_phrase(effect.terms, {{.kind = Kind::all, .key = "all", .text = "every row", .literal = true}});
  } else {
    add_comparisons(effect, {where + 1, tokens.end()}, Role::none);
  }
  return effect;
}

Effect statement_effect(const SqlTokens& tokens) {
  const std::string& first = tokens[0];
  const std::span rest = std::span(tokens).subspan(1);
  if (std::ranges::any_of(tokens, hides_text) || rest.empty()) return unknown_effect(first);
  if (first == "select" || first == "with" || first == "explain" || first == "show") return select_effect(tokens);
  if (first == "delete" && rest[0] == "from") return rows_effect("delete", rest.subspan(1));
  if (first == "truncate") return rows_effect("delete", rest.subspan(rest[0] == "table" ? 1 : 0));
  if (first == "update") return rows_effect("set", rest);
  if (first == "insert") return {.verb = Senses("insert"), .text = "INSERT"};
  if (first != "drop") return unknown_effect(first);
  Effect effect{.verb = Senses("drop"), .text = "DROP", .terms = {english_term(rest[0])}};
  for (const std::string& token : rest.subspan(1)) {
    if (token == "if" || token == "exists" || token == ",") continue;
    append(effect.terms, with({name_term(token, Language::english)}, &Term::literal, true));
  }
  return effect;
}

}  // namespace

bool looks_like_sql(std::string_view text) {
  const auto statements = sql_statements(base::head(text, 400));
  if (statements.empty() || statements[0].size() < 2) return false;
  const SqlTokens& tokens = statements[0];
  if (base::contains(tokens, "the") || base::contains(tokens, "my")) return false;
  if (tokens[0] == "select") return base::contains(tokens, "from");
  if (tokens[0] == "update") return tokens.size() > 2 && tokens[2] == "set";
  return base::contains(facts("sql_openings"), tokens[0] + " " + tokens[1]);
}

Effects sql_effects(std::string_view text) {
  Effects effects;
  for (const SqlTokens& tokens : sql_statements(text)) {
    if (tokens.size() == 1 && (tokens[0] == "begin" || tokens[0] == "commit")) continue;
    effects.push_back(statement_effect(tokens));
    effects.back().structured = true;
  }
  return effects;
}

}  // namespace proofgate::gate::rules
