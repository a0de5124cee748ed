#include "gate/rules/actions/shell_variables.hpp"

#include "base/text.hpp"

namespace proofgate::gate::rules {
namespace {

// Doubling a variable again and again would otherwise fill the memory.
constexpr std::size_t k_max_variable = 1024;
constexpr std::size_t k_max_variables = 64;

}  // namespace

const ShellWord* ShellVariables::find(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

ShellWord ShellVariables::folder() const {
  const ShellWord* folder = find("PWD");
  return folder ? *folder : ShellWord{};
}

void ShellVariables::set(const std::string& name, ShellWord value) {
  if (value.text.size() > k_max_variable) value = {"$" + name, false};
  if (values_.size() >= k_max_variables && !values_.contains(name)) return;
  values_[name] = {std::move(value.text), value.known && certain_};
  if (behind_and_ && !base::contains(conditional_, name)) conditional_.push_back(name);
}

void ShellVariables::change_folder(const ShellCommand& command) {
  const std::string& program = command.words[0].text;
  if (program == "popd") {
    set("PWD", pushed_folders_.empty() ? ShellWord{"$PWD", false} : pushed_folders_.back());
    if (!pushed_folders_.empty()) pushed_folders_.pop_back();
    return;
  }
  if (program == "pushd" && pushed_folders_.size() < k_max_variables) pushed_folders_.push_back(command.folder);
  const ShellWord target = command.words.size() > 1 ? command.words.back() : ShellWord{"~"};
  const ShellWord* previous = find("OLDPWD");
  const ShellWord next = target.text != "-" ? resolved(command.folder, target)
                         : previous         ? *previous
                                            : ShellWord{"$OLDPWD", false};
  set("OLDPWD", command.folder);
  set("PWD", next);
}

bool ShellVariables::follow(const ShellCommand& command, bool certain, bool behind_and) {
  certain_ = certain;
  behind_and_ = behind_and;
  const auto& words = command.words;
  const std::string program = words.empty() ? "" : words[0].text;
  if ((program == "for" || program == "select") && words.size() > 1) {
    // One word, such as `*.log`, says what every round works on.
    certain_ = true;
    set(words[1].text, words.size() == 4 ? words[3] : ShellWord{"$" + words[1].text, false});
    return true;
  }
  if (program == "cd" || program == "pushd" || program == "popd") {
    change_folder(command);
    return program == "cd" && words.size() <= 2;
  }
  if (base::contains(std::array{"read", "unset", "mapfile", "readarray", "getopts", "printf"}, program)) {
    for (const ShellWord& name : words) values_.erase(name.text == "PWD" ? "" : name.text);
  }
  if (!program.empty() && !declares_variables(program)) return false;
  for (const ShellWord& assignment : command.environment) {
    const auto [name, value] = base::cut(assignment.text, "=");
    changed_shell_ = changed_shell_ || base::contains(std::array{"PATH", "PWD", "CDPATH", "IFS"}, name);
    const bool appends = name.ends_with('+');
    if (name != "PWD")
      set(std::string(name.substr(0, name.size() - (appends ? 1 : 0))),
          {std::string(value), assignment.known && !appends});
  }
  return program.empty();
}

void ShellVariables::end_chain() {
  for (const std::string& name : std::exchange(conditional_, {})) values_[name].known = false;
}

bool declares_variables(std::string_view program) {
  return base::contains(std::array{"export", "local", "declare", "typeset", "readonly"}, program);
}

}  // namespace proofgate::gate::rules
