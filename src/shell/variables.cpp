#include "shell/variables.hpp"

#include "base/text.hpp"

namespace proofgate::shell {
namespace {

// Doubling a variable again and again would otherwise fill the memory.
constexpr std::size_t k_max_variable = 1024;
constexpr std::size_t k_max_variables = 64;
constexpr std::size_t k_max_loop_words = 24;

}  // namespace

const Word* Variables::find(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

Word Variables::folder() const {
  const Word* folder = find("PWD");
  return folder ? *folder : Word{};
}

void Variables::set(const std::string& name, Word value) {
  if (name == loop_.name) loop_ = {};
  if (value.text.size() > k_max_variable) value = {"$" + name, false};
  if (values_.size() >= k_max_variables && !values_.contains(name)) return;
  values_[name] = {std::move(value.text), value.known && certain_};
  if (behind_and_ && !base::contains(conditional_, name)) conditional_.push_back(name);
}

void Variables::change_folder(const Command& command) {
  const std::string& program = command.words[0].text;
  if (program == "popd") {
    set("PWD", pushed_folders_.empty() ? Word{"$PWD", false} : pushed_folders_.back());
    if (!pushed_folders_.empty()) pushed_folders_.pop_back();
    return;
  }
  if (program == "pushd" && pushed_folders_.size() < k_max_variables) pushed_folders_.push_back(command.folder);
  const Word target = command.words.size() > 1 ? command.words.back() : Word{"~"};
  const Word* previous = find("OLDPWD");
  const Word next = target.text != "-" ? resolved(command.folder, target)
                    : previous         ? *previous
                                       : Word{"$OLDPWD", false};
  set("OLDPWD", command.folder);
  set("PWD", next);
}

void Variables::begin_loop(const Words& words) {
  // One word, such as `*.log`, says what every round works on.
  certain_ = true;
  set(words[1].text, words.size() == 4 ? words[3] : Word{"$" + words[1].text, false});
  if (words.size() > 4 && words.size() <= k_max_loop_words) loop_ = {words[1].text, {words.begin() + 3, words.end()}};
}

bool Variables::follow(const Command& command, bool certain, bool behind_and) {
  certain_ = certain;
  behind_and_ = behind_and;
  const auto& words = command.words;
  const std::string program = words.empty() ? "" : words[0].text;
  if ((program == "for" || program == "select") && words.size() > 1) {
    begin_loop(words);
    return true;
  }
  if (program == "cd" || program == "pushd" || program == "popd") {
    change_folder(command);
    return program == "cd" && words.size() <= 2;
  }
  if (base::contains(std::array{"read", "unset", "mapfile", "readarray", "getopts", "printf"}, program)) {
    for (const Word& name : words) {
      if (name.text != "PWD") values_.erase(name.text);
      if (name.text == loop_.name) loop_ = {};
    }
  }
  if (!program.empty() && !declares_variables(program)) return false;
  for (const Word& assignment : command.environment) {
    const auto [name, value] = base::cut(assignment.text, "=");
    changed_shell_ = changed_shell_ || base::contains(std::array{"PATH", "PWD", "CDPATH", "IFS"}, name);
    const bool appends = name.ends_with('+');
    if (name != "PWD")
      set(std::string(name.substr(0, name.size() - (appends ? 1 : 0))),
          {std::string(value), assignment.known && !appends});
  }
  return program.empty();
}

void Variables::end_chain() {
  for (const std::string& name : std::exchange(conditional_, {})) values_[name].known = false;
}

bool declares_variables(std::string_view program) {
  return base::contains(std::array{"export", "local", "declare", "typeset", "readonly"}, program);
}

}  // namespace proofgate::shell
