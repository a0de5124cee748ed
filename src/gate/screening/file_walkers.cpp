#include "base/text.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

bool starts_find_action(const ShellWord& word) {
  return base::contains(std::array{"-delete", "-exec", "-execdir", "-ok", "-okdir"}, word.text);
}

// Of a folder, `ls` would print names without their place.
bool is_file_pattern(const ShellWord& path) { return is_pattern(path.text) && fs::path(path.text).has_extension(); }

// `{}` stands for each of the files.
ShellWords filled_in(std::span<const ShellWord> words, const std::string& mark, const ShellWords& files) {
  ShellWords filled;
  for (const ShellWord& word : words) {
    if (word.text == mark) {
      filled.insert(filled.end(), files.begin(), files.end());
    } else {
      filled.push_back({word.text, word.known && !word.text.contains(mark)});
    }
  }
  return filled;
}

// The files that a `find` selects, as patterns; its roots where its tests do not narrow them by name.
ShellWords find_selection(const ShellWords& words) {
  auto word = words.begin() + 1;
  while (word != words.end() && base::contains(std::array{"-L", "-H", "-P"}, word->text)) ++word;
  ShellWords roots;
  for (; word != words.end() && !word->text.starts_with('-') && word->text != "!" && word->text != "("; ++word)
    roots.push_back(*word);
  if (roots.empty()) roots.push_back({"."});
  // One name for each side of an `-o`. A test that follows the action holds nothing back.
  ShellWords names(1);
  for (; word != words.end() && !starts_find_action(*word); ++word) {
    const bool negated = word[-1].text == "!" || word[-1].text == "-not";
    if (negated && word->text == "(") return roots;
    if (word->text == "-o" || word->text == "-or" || word->text == ",") names.emplace_back();
    if (word->text == "-empty" && !negated && names.back().text.empty()) names.back() = {".empty.tmp"};
    if ((word->text == "-name" || word->text == "-iname") && !negated && word + 1 != words.end())
      names.back() = word[1];
  }
  if (std::ranges::any_of(names, [](const ShellWord& name) { return name.text.empty(); })) return roots;
  ShellWords selection;
  for (const ShellWord& root : roots) {
    for (const ShellWord& name : names) selection.push_back({root.text + "/**/" + name.text, root.known && name.known});
  }
  return selection;
}

}  // namespace

void Screener::find(const Invocation& command) {
  const ShellWords selection = find_selection(command.words);
  Invocation inner = command.from(0);
  if (inner.origin.action.empty()) inner.origin.action = command.text();
  const auto end = command.words.end();
  for (auto word = command.words.begin(); (word = std::find_if(word, end, starts_find_action)) != end; ++word) {
    if (word->text == "-delete") {
      remove(inner, selection);
      continue;
    }
    const auto last =
        std::find_if(word, end, [](const ShellWord& each) { return each.text == ";" || each.text == "+"; });
    inner.words = filled_in(std::span(word + 1, last), "{}", selection);
    run(inner);
    // A later action may have tests of its own.
    if (std::any_of(last, end, [](const ShellWord& each) { return each.text == "-o"; }) &&
        std::any_of(last, end, starts_find_action))
      add_hidden(inner);
    if (command.words.size() > 1) use(command.folder, command.words[1], FileUse::Access::read, true);
  }
}

void Screener::fd(const Invocation& command) {
  const auto option =
      std::ranges::find_if(command.words, [](const ShellWord& word) { return is_among("fd_running", word.text); });
  if (option != command.words.end()) run_for_each(command, option - command.words.begin() + 1, {{"$input", false}});
}

void Screener::xargs(const Invocation& command) {
  const auto places = command.operand_places();
  if (places.empty()) return;
  Invocation whole = command;
  ShellWords files{{"$input", false}};
  const Invocation feeder{.words = command.feeder.value_or(ShellWords())};
  const std::string source = feeder.words.empty() ? "" : feeder.program();
  if (source == "find") {
    files = find_selection(feeder.words);
    if (whole.origin.action.empty() && is_among("removers", command.from(places[0]).program()))
      whole.origin.action = feeder.text() + " -delete";
  } else if (source == "ls" && !feeder.operands().empty() && std::ranges::all_of(feeder.operands(), is_file_pattern)) {
    files = feeder.operands();
  } else if (command.input && command.input->known && !base::trim(command.input->text).contains(' ')) {
    files = {{std::string(base::trim(command.input->text))}};
  }
  run_for_each(whole, places[0], files);
}

void Screener::run_for_each(const Invocation& command, std::size_t first_word, const ShellWords& files) {
  Invocation inner = command.from(first_word);
  if (inner.words.empty()) return;
  const Invocation options = command.before(first_word);
  const std::string mark = options.value_of({"-I", "--replace"}).value_or(ShellWord{"{}"}).text;
  const bool has_mark =
      std::ranges::any_of(inner.words, [&](const ShellWord& word) { return word.text.contains(mark); });
  if (!has_mark) inner.words.push_back({mark});
  inner.words = filled_in(inner.words, mark, files);
  inner.input.reset();
  inner.feeder.reset();
  if (inner.words[0].text.contains(' ')) return script(joined(inner.words), inner.folder, inner.origin);
  run(inner);
}

}  // namespace proofgate::gate
