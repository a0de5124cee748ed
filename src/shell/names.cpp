#include <re2/re2.h>

#include "base/text.hpp"
#include "shell/effects.hpp"
#include "shell/program_table.hpp"

// What names and statements say that they do.
namespace proofgate::shell {
namespace {

std::vector<std::string> words_in_name(std::string_view name) {
  std::vector<std::string> words(1);
  char previous = ' ';
  for (const char letter : name.substr(0, 200)) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_hump = std::isupper(code) != 0 && std::islower(static_cast<unsigned char>(previous)) != 0;
    if ((std::isalnum(code) == 0 || is_hump) && !words.back().empty()) words.emplace_back();
    if (std::isalnum(code) != 0) words.back() += static_cast<char>(std::tolower(code));
    previous = letter;
  }
  return words;
}

std::string_view verb_said_by(const std::string& phrase) {
  for (const std::string_view verb : listed("said_verbs")) {
    if (is_listed("says_" + std::string(verb), phrase)) return verb;
  }
  return {};
}

}  // namespace

std::string_view verb_in_name(std::string_view name) {
  const std::vector<std::string> words = words_in_name(name);
  // `migrate:status` only looks, and `update_status` does not.
  if (name.contains(':') && verb_said_by(words.back()) == "read") return "read";
  std::string_view found;
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string_view verb = index + 1 < words.size() ? verb_said_by(words[index] + " " + words[index + 1]) : "";
    if (verb.empty()) verb = verb_said_by(words[index]);
    // `list_deployments` reads. `get_or_create` and `logs_delete` do not.
    const bool follows_joint = index > 0 && (words[index - 1] == "and" || words[index - 1] == "or");
    const bool overrules = found == "read" && verb != "read" && (follows_joint || is_listed("views", words[0]));
    if (!verb.empty() && (found.empty() || overrules)) found = verb;
  }
  return found;
}

std::string_view verb_of_sql(std::string_view statements) {
  // Strings and quoted names keep their first quote, and comments nothing.
  static const RE2 inert(R"((')(?:[^']|'')*'|(")[^"]*"|--[^\n]*|(?s:/\*[^!].*?\*/))");
  static const RE2 loss(
      R"(\bdrop\s+(?:table|database|schema|column|index|view|role|user|owned|type|extension|materialized|function|keyspace)\b)"
      R"(|\btruncate\s+[^(]|\bdelete\s+from\b|(?:^|[;(\n])\s*update\s+\S+(?:\s+\S+){0,2}\s+set\b)");
  static const RE2 reading(
      R"(\s*(?:$|\(*(?:select|with|show|explain|describe|desc|values|table|begin|commit|end|rollback|use|set\s+(?:local\s+)?(?:search_path|statement_timeout))\b)"
      R"(|pragma\s+[^=]*$|\\(?:d\w*|l|x|z|sf|timing|conninfo|pset|echo|c)\b|\.(?:tables|schema|headers?|mode|dump|indexes|indices|databases|backup)\b))");
  static const RE2 writing(
      R"(\b(?:insert|update|delete|merge|into|create|alter|drop|grant|revoke|setval|nextval|dblink\w*|lo_\w+)"
      R"(|pg_(?:terminate|cancel|drop|create|reload|promote|switch|stat_reset)\w*)\b|\\!)");
  static const RE2 only_named(R"(\bshow\s+create\b|^\s*explain\s+(?:select|update|delete|insert)\b[^;]*)");
  std::string code = base::ascii_lower(statements);
  RE2::GlobalReplace(&code, inert, R"( \1\2 )");
  RE2::GlobalReplace(&code, only_named, "show");
  if (RE2::PartialMatch(code, loss)) return "delete";
  if (RE2::PartialMatch(code, writing)) return "set";
  for (const std::string_view statement : base::split(code, ';')) {
    re2::StringPiece rest(statement.data(), statement.size());
    if (!RE2::Consume(&rest, reading)) return "set";
  }
  return "read";
}

}  // namespace proofgate::shell
