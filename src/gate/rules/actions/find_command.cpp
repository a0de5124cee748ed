#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/language/clauses.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// `-mtime +30` is "over 30 days", and `-size -5M` is "under 5 MB".
Terms find_measure(std::string_view test, std::string_view value) {
  const std::string_view bound = value.starts_with('+') ? "over " : value.starts_with('-') ? "under " : "";
  if (!bound.empty()) value.remove_prefix(1);
  const char* unit = test == "-mtime" ? " days" : test == "-mmin" ? " minutes" : "B";
  return content_of(read_terms(fmt::format("{}{}{}", bound, value, unit), Language::english));
}

Terms find_test_terms(std::string_view test, const ShellWord& value) {
  if (test == "-name" || test == "-iname" || test == "-path") return {operand_term(value)};
  if (test == "-mtime" || test == "-mmin" || test == "-size") return find_measure(test, value.text);
  if (test == "-type" && value.text == "f") return with({english_term("files")}, &Term::optional, true);
  if (test == "-type" && value.text == "d") return {english_term("folders")};
  if (test == "-maxdepth" || test == "-mindepth" || test == "-printf") return {};
  return {operand_term({fmt::format("{} {}", test, value.text), value.known})};
}

}  // namespace

FindCommand read_find(const ShellCommand& command) {
  FindCommand find{.search = {.verb = Senses("read"), .text = "find"}};
  const auto end = command.words.end();
  auto word = command.words.begin() + 1;
  for (; word != end && !word->text.starts_with('-') && word->text != "!" && word->text != "("; ++word) {
    Term root = operand_term(resolved(command.folder, *word));
    root.role = Role::at;
    root.optional = root.key == "." && find.search.terms.empty() && (word + 1 == end || word[1].text.starts_with('-'));
    append_phrase(find.search.terms, {root});
  }
  for (bool negated = false; word != end; ++word) {
    const std::string& test = word->text;
    if (test == "-delete") {
      find.runs.push_back({{"rm"}});
    } else if (test == "-exec" || test == "-execdir" || test == "-ok") {
      const auto last =
          std::find_if(word, end, [](const ShellWord& each) { return each.text == ";" || each.text == "+"; });
      std::copy_if(word + 1, last, std::back_inserter(find.runs.emplace_back()),
                   [](const auto& each) { return each.text != "{}"; });
      word = last == end ? last - 1 : last;
    } else if (test == "!" || test == "-not") {
      negated = !negated;
    } else if (test.starts_with("-f") || !word->known) {
      // `-fprint` and its kin write a file.
      find.search.verb = {};
    } else if (test == "-empty" || test == "-o" || test == "-or" || test == "(" || test == ")" || test == "-prune") {
      append_phrase(
          find.search.terms,
          {{.key = test == "-empty" ? "empty" : test, .text = test, .negated = std::exchange(negated, false)}});
    } else if (test != "-print" && test != "-print0" && test != "-ls" && word + 1 != end) {
      Terms terms = with(find_test_terms(test, *++word), &Term::negated, std::exchange(negated, false));
      // A test that follows `-delete` holds nothing back.
      if (find.runs.empty()) append_phrase(find.search.terms, std::move(terms));
    }
  }
  return find;
}

}  // namespace proofgate::gate::rules
