#pragma once

#include <map>
#include <set>

#include "shell/effects.hpp"
#include "shell/invocation.hpp"

namespace proofgate::shell {

// Where and how a command runs.
struct Site {
  Word folder;
  Origin origin;
  int depth = 0;
  // What it reads on standard input, if the script shows that.
  std::optional<Word> input;
  // The command that writes to its standard input.
  std::optional<Words> feeder;
  // The command to show in its place, such as the `find` around an `rm`.
  std::string shown;
  // What wrappers and settings add to each effect.
  std::vector<Detail> details;
  // What may point a tool at other commits or another registry.
  std::string doubt;
  // The paths that `find` or `xargs` gives it, which the details describe already.
  std::set<std::string> selection;

  // The one file that `<` or `cat` gives it.
  std::optional<Word> fed_file() const {
    return feeder && feeder->size() == 2 && feeder->front().text == "cat" ? std::optional(feeder->back())
                                                                          : std::nullopt;
  }
};

// Walks through a script and all that it runs. Programs that need more than their line of the table have a reader in
// readers.hpp, which calls back here.
class Interpreter {
 public:
  explicit Interpreter(const Surroundings& surroundings) : surroundings_(surroundings) {}

  const Surroundings& surroundings() const { return surroundings_; }
  const Effects& effects() const { return result_.effects; }
  ScriptEffects finish() { return std::move(result_); }

  // The first argument is `$0`.
  void run_script(const Word& text, const Site& site, std::span<const Word> arguments = {});
  void run_command(Words words, Site site);
  void add(Effect effect);
  // For a command whose text is computed, or typed later.
  void add_hidden(const std::string& text, const Site& site);

  // What the call itself wrote there, if it did.
  const std::string* written_to(const Word& path) const;
  // That, or else what is on disk.
  std::optional<std::string> content_of(const Word& path, const Site& site) const;
  // On disk, or once the call has made it.
  bool is_folder(const Word& path) const;
  // False from the second time on. Scripts call each other, and each needs reading once.
  bool is_first_visit(std::string key) { return visited_.insert(std::move(key)).second; }

 private:
  void run_listed(const Command& command, const Command* feeder, Site site);
  void add_redirections(const Command& command, const Site& site);

  const Surroundings& surroundings_;
  ScriptEffects result_;
  std::map<std::string, std::string> written_;
  std::set<std::string> made_folders_;
  std::set<std::string> visited_;
  int commands_ = 0;
};

}  // namespace proofgate::shell
