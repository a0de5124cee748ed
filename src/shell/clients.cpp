#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"

// Clients of web servers and databases, whose request says whether they only read.
namespace proofgate::shell {
namespace {

bool is_loopback_url(const Word& word) {
  static const RE2 loopback(
      R"((?i)(?:(?:https?://)?(?:[\w.-]+\.localhost|localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::[\w${}]+)?|:\d+)(?:[/?].*)?)");
  return RE2::FullMatch(word.text, loopback);
}

// In lower case, and empty for a request that only fetches.
std::string changing_method(const Invocation& call) {
  const Words operands = call.operand_words();
  const bool has_items = call.has_mode("@items") && !operands.empty();
  std::string method =
      base::ascii_lower(has_items ? operands[0].text : call.value_of("--method").value_or(Word{}).text);
  if (base::contains(std::array{"post", "put", "patch", "delete"}, method)) return method;
  if (base::contains(std::array{"get", "head", "options"}, method) || call.has("--get")) return "";
  const auto is_data_item = [](const Word& word) {
    return word.text.contains('=') && !word.text.contains("==") && !word.text.contains('?');
  };
  const bool sends = call.has("--data") || (has_items ? std::ranges::any_of(operands, is_data_item) : !method.empty());
  const bool only_queries =
      !operands.empty() && operands[0].text == "graphql" && !joined(call.words()).contains("mutation");
  return sends && !only_queries ? "post" : "";
}

// A developer's own server, where removing one record is a test and removing a collection is a loss.
bool only_tries_own_server(const Words& operands, const std::string& method) {
  static const RE2 one_item(R"((?:\w+://)?[^/]*/.*\w/[^/]*[\d$][^/]*/?)");
  const auto is_remote = [](const Word& word) { return word.text.contains("://") && !is_loopback_url(word); };
  const auto local = std::ranges::find_if(operands, is_loopback_url);
  return local != operands.end() && std::ranges::none_of(operands, is_remote) &&
         (method != "delete" || RE2::FullMatch(local->text, one_item));
}

// Adds what the client gets on standard input or from a file to the statements among its arguments.
void add_fed_statements(const Interpreter& interpreter, const Invocation& call, const Site& site, Effect& effect) {
  const auto file = site.fed_file() ? site.fed_file() : call.value_of("--file");
  if (file) {
    effect.source = interpreter.content_of(*file, site).value_or("");
    effect.details.push_back({Detail::Kind::statement, {effect.source, !effect.source.empty()}});
  } else if (site.input || site.feeder) {
    effect.source = site.input.value_or(Word{}).text;
    effect.details.push_back({Detail::Kind::statement, site.input.value_or(Word{"", false})});
  }
}

Words statements_of(const Effect& effect) {
  Words statements;
  for (const Detail& detail : effect.details) {
    if (detail.kind == Detail::Kind::statement) statements.push_back(detail.word);
  }
  return statements;
}

}  // namespace

void read_http_client(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (const std::string method = changing_method(call); !method.empty()) {
    const bool is_trial =
        site.origin.machine == Origin::Machine::local && only_tries_own_server(call.operand_words(), method);
    effect.reach = is_trial ? Reach::works : Reach::grave;
    effect.verb = method == "delete" ? "delete" : "send";
    effect.details.push_back({Detail::Kind::unread, {method}});
    if (!is_trial) note_merge_request(call, site, effect);
  }
  interpreter.add(std::move(effect));
}

void read_sql_client(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (effect.reach == Reach::reads) return interpreter.add(std::move(effect));
  const bool has_file = call.has_mode("@database_file");
  const Word database =
      call.operands().empty() || call.has_mode("@operand_sql") ? Word{":memory:"} : call.operands()[0].word;
  for (Detail& detail : effect.details) {
    const bool is_argument = detail.kind == Detail::Kind::name && detail.word.text != database.text;
    if (is_argument && (has_file || call.has_mode("@operand_sql") || detail.word.text.contains(' ')))
      detail.kind = Detail::Kind::statement;
  }
  add_fed_statements(interpreter, call, site, effect);
  const Words statements = statements_of(effect);
  // With no statement, it waits for some to be typed.
  effect.verb = statements.empty() ? "" : "read";
  for (const Word& statement : statements) {
    const std::string_view verb = statement.text.empty() ? "set" : verb_of_sql(statement.text);
    if (verb != "read" && effect.verb != "delete") effect.verb = verb;
  }
  effect.reach = effect.verb == "read" ? Reach::reads : Reach::grave;
  if (has_file && effect.reach == Reach::grave && !statements.empty() &&
      site.origin.machine == Origin::Machine::local) {
    effect.reach = Reach::works;
    if (database.text != ":memory:")
      use_file(effect, effect.verb == "delete" ? FileUse::Kind::empty : FileUse::Kind::edit, site, database);
  }
  interpreter.add(std::move(effect));
}

void read_mongo_client(Interpreter& interpreter, const Invocation& call, const Site& site) {
  static const RE2 method(R"((\w+)\s*\(|\$(out|merge)\b)");
  Effect effect = describe(call, site);
  if (effect.reach == Reach::reads) return interpreter.add(std::move(effect));
  add_fed_statements(interpreter, call, site, effect);
  const std::string code = joined(statements_of(effect));
  effect.verb = code.empty() ? "" : "read";
  re2::StringPiece rest(code);
  for (std::string name; RE2::FindAndConsume(&rest, method, &name);) {
    if (!is_listed("mongo_reading", name) && effect.verb != "delete")
      effect.verb = verb_in_name(name) == "delete" ? "delete" : "set";
  }
  effect.reach = effect.verb == "read" ? Reach::reads : Reach::grave;
  for (Detail& detail : effect.details) {
    if (detail.kind == Detail::Kind::statement) detail.kind = Detail::Kind::unread;
  }
  interpreter.add(std::move(effect));
}

}  // namespace proofgate::shell
