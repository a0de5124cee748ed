#include "gate/rules/actions/action.hpp"

#include "base/text.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// Keywords and names are in lower case; a string keeps its quotes.
using SqlTokens = std::vector<std::string>;

std::size_t sql_token_length(std::string_view text) {
  if (text[0] == '\'' || text[0] == '"') return std::min(text.find(text[0], 1), text.size() - 1) + 1;
  if (text.starts_with("--") || text.starts_with("/*")) return 2;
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

// Only a judge can tell what it reaches, so it holds a term that no request accounts for.
Effect writing_effect(const char* verb, const SqlTokens& tokens) {
  Effect effect{.verb = Senses(verb), .text = tokens[0], .terms = {{.kind = Kind::alarm, .key = "sql"}}};
  for (const std::string& token : tokens) append_phrase(effect.terms, sql_words(token));
  return effect;
}

Effect statement_effect(const SqlTokens& tokens) {
  const std::string& first = tokens[0];
  if (std::ranges::any_of(tokens, hides_text) || tokens.size() == 1) return unknown_effect(first);
  if (first == "select" || first == "with" || first == "explain" || first == "show") return select_effect(tokens);
  if (first == "delete" || first == "truncate") return writing_effect("delete", tokens);
  if (first == "update") return writing_effect("set", tokens);
  if (first == "insert") return {.verb = Senses("insert"), .text = "INSERT"};
  return first == "drop" ? writing_effect("drop", tokens) : unknown_effect(first);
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
