#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "shell/readers.hpp"

// Programs that run another on each of many files.
namespace proofgate::shell {
namespace {

// `find` has an expression in place of options.
struct FindExpression {
  Words roots;
  // One for each side of an `-o`; empty where that side takes any name.
  Words names{1};
  std::vector<Detail> details;
  std::vector<Words> actions;
  Words written;
  // An action has tests of its own, which the names do not show.
  bool is_unclear = false;

  // As patterns; the roots themselves where the tests do not narrow them by name.
  Words selection() const {
    if (is_unclear || std::ranges::any_of(names, [](const Word& name) { return name.text.empty(); })) return roots;
    Words patterns;
    for (const Word& root : roots) {
      for (const Word& name : names) patterns.push_back({root.text + "/**/" + name.text, root.known && name.known});
    }
    return patterns;
  }
};

// `-mtime +30` is "over 30 days", and `-size -5M` is "under 5 MB".
std::string measure_of(std::string_view test, std::string_view value) {
  const std::string_view bound = value.starts_with('+') ? "over " : value.starts_with('-') ? "under " : "";
  if (!bound.empty()) value.remove_prefix(1);
  return fmt::format("{}{}{}", bound, value, test == "-mtime" ? " days" : test == "-mmin" ? " minutes" : "B");
}

void add_test(const std::string& test, const Word& value, bool negated, FindExpression& find) {
  Detail detail{.kind = Detail::Kind::meaning, .spared = negated};
  if (test == "-name" || test == "-iname" || test == "-path") {
    detail = {.kind = Detail::Kind::path, .word = value, .spared = negated};
    if (test == "-name" && !negated) find.names.back() = value;
  } else if (test == "-mtime" || test == "-mmin" || test == "-size") {
    detail.word = {measure_of(test, value.text)};
  } else if (test == "-type" && (value.text == "f" || value.text == "d")) {
    detail.word = {value.text == "f" ? "files" : "folders"};
    detail.optional = value.text == "f";
  } else if (test == "-maxdepth" || test == "-mindepth" || test == "-printf") {
    return;
  } else {
    detail = {Detail::Kind::unread, {test + " " + value.text}};
  }
  find.details.push_back(std::move(detail));
}

void add_operator(const std::string& word, bool negated, FindExpression& find) {
  const bool is_choice = word == "-o" || word == "-or" || word == ",";
  find.is_unclear = find.is_unclear || (negated && word == "(") || (is_choice && !find.actions.empty());
  // What is pruned is not selected.
  if (is_choice && !find.details.empty() && find.details.back().word.text == "-prune") find.names.pop_back();
  if (is_choice) find.names.emplace_back();
  if (word == "-empty") find.details.push_back({.kind = Detail::Kind::meaning, .word = {"empty"}, .spared = negated});
  if (word != "-empty") find.details.push_back({Detail::Kind::unread, {word}});
}

bool ends_action(const Word& word) { return word.text == ";" || word.text == "+"; }

FindExpression read_expression(const Words& words) {
  FindExpression find;
  auto word = std::find_if(words.begin() + 1, words.end(),
                           [](const Word& each) { return !is_listed("find_link_options", each.text); });
  for (; word != words.end() && !word->text.starts_with('-') && word->text != "!" && word->text != "("; ++word)
    find.roots.push_back(*word);
  if (find.roots.empty()) find.roots.push_back({"."});
  for (bool negated = false; word != words.end(); ++word) {
    const std::string& test = word->text;
    if (test == "-delete") {
      find.actions.push_back({{"rm"}, {"{}"}});
    } else if (test == "-exec" || test == "-execdir" || test == "-ok" || test == "-okdir") {
      const auto last = std::find_if(word, words.end(), ends_action);
      find.actions.emplace_back(word + 1, last);
      word = last == words.end() ? last - 1 : last;
    } else if (test == "!" || test == "-not") {
      negated = !negated;
    } else if (is_listed("find_operators", test) || word + 1 == words.end()) {
      if (!test.starts_with("-print") && test != "-ls") add_operator(test, std::exchange(negated, false), find);
    } else if (test.starts_with("-fprint") || test == "-fls") {
      find.written.push_back(*++word);
    } else if (++word; find.actions.empty()) {
      // A test that follows an action holds nothing back.
      add_test(test, *word, std::exchange(negated, false), find);
    }
  }
  return find;
}

// Makes the site one for a command that runs on what `find` selects.
Words select(const FindExpression& find, Site& site) {
  for (const Word& root : find.roots) {
    const Word path = resolved(site.folder, root);
    site.details.push_back({Detail::Kind::path, path, Detail::Role::at, path.text == "." && find.roots.size() == 1});
  }
  site.details.insert(site.details.end(), find.details.begin(), find.details.end());
  Words selection = find.selection();
  for (const Word& path : selection) site.selection.insert(resolved(site.folder, path).text);
  return selection;
}

// `mark` stands for each of the files.
void run_for_each(Interpreter& interpreter, const Words& command, const std::string& mark, const Words& files,
                  Site site) {
  Words filled;
  for (const Word& word : command) {
    const auto [before, after] = base::cut(word.text, mark);
    if (word.text == mark) {
      filled.insert(filled.end(), files.begin(), files.end());
    } else {
      filled.push_back(word.text.contains(mark) ? Word{fmt::format("{}${{input}}{}", before, after), false} : word);
    }
  }
  site.input.reset();
  site.feeder.reset();
  if (!filled.empty() && filled[0].text.contains(' ')) return interpreter.run_script({joined(filled)}, site);
  interpreter.run_command(std::move(filled), site);
}

// Of a folder, `ls` would print names without their place.
bool is_file_pattern(const Word& path) {
  return is_pattern(path.text) && std::filesystem::path(path.text).has_extension();
}

Words fed_files(Site& site) {
  if (site.feeder && !site.feeder->empty()) {
    const Invocation feeder(*site.feeder);
    if (feeder.name() == "find") return select(read_expression(feeder.words()), site);
    Words listed_files = feeder.operand_words();
    if (feeder.name() == "ls" && !listed_files.empty() && std::ranges::all_of(listed_files, is_file_pattern))
      return listed_files;
  }
  const std::string_view text = site.input && site.input->known ? base::trim(site.input->text) : "";
  if (!text.empty() && text.find_first_of(" \t\n") == std::string_view::npos) return {{std::string(text)}};
  return {{"$input", false}};
}

}  // namespace

void read_find(Interpreter& interpreter, const Invocation& call, const Site& site) {
  const FindExpression find = read_expression(call.words());
  Site inner = site;
  if (inner.shown.empty()) inner.shown = quoted(call.words());
  const Words selection = select(find, inner);
  Effect search{Reach::reads, find.written.empty() ? "read" : "", "find", inner.shown, site.origin, inner.details};
  for (const Word& file : find.written) use_file(search, FileUse::Kind::replace, site, file);
  if (find.actions.empty() || !find.written.empty()) interpreter.add(std::move(search));
  for (const Words& action : find.actions) run_for_each(interpreter, action, "{}", selection, inner);
}

void read_xargs(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Words command = call.inner_command();
  // fd has its command after an option.
  const auto option =
      std::ranges::find_if(call.words(), [](const Word& word) { return is_listed("fd_running", word.text); });
  if (call.program() == "fd" && option != call.words().end()) command.assign(option + 1, call.words().end());
  if (command.empty()) return interpreter.add(describe(call, site));
  Site inner = site;
  if (inner.shown.empty()) inner.shown = (site.feeder ? quoted(*site.feeder) + " | " : "") + quoted(call.words());
  const std::string mark = call.value_of("-I").value_or(Word{"{}"}).text;
  if (mark.empty()) return interpreter.add_hidden(inner.shown, site);
  if (std::ranges::none_of(command, [&](const Word& word) { return word.text.contains(mark); }))
    command.push_back({mark});
  const Words files = fed_files(inner);
  run_for_each(interpreter, command, mark, files, inner);
}

}  // namespace proofgate::shell
