#include "base/text.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {

void Screener::git(Invocation command) {
  const auto places = command.operand_places();
  if (places.empty()) return;
  const std::string name = command.words[places[0]].text;
  std::string alias;
  for (std::size_t place = 1; place < places[0]; ++place) {
    const auto [option, value] = base::cut(command.words[place].text, "=");
    if (command.words[place - 1].text == "-C") command.folder = rules::resolved(command.folder, command.words[place]);
    if (option == "alias." + name) alias = value;
    // Another repository, or other refs, than the folder shows.
    if (option == "--git-dir" || option == "--work-tree" || option.contains("push")) command.folder.known = false;
  }
  // From here on `command` is `git SUBCOMMAND ...`, and `own` is the subcommand as a program with options of its own.
  command.words.erase(command.words.begin() + 1, command.words.begin() + static_cast<std::ptrdiff_t>(places[0]));
  if (!command.words[1].known) return add_hidden(command);
  const bool is_built_in =
      is_among("git_commands", name) || is_among("git_committing", name) || is_among("git_editing", name);
  if (!is_built_in && alias.empty() && !command.origin.remote)
    alias = workplace_.git_alias(workplace_.locate(command.folder.text), name);
  if (!is_built_in && !alias.empty()) {
    const std::string line = alias.starts_with('!') ? alias.substr(1) : "git " + alias;
    return script(line + " " + command.from(2).text(), command.folder, command.origin);
  }
  Invocation own = command.from(1);
  own.words[0].text = "git-" + name;
  git_subcommand(own, command);
  if (is_among("git_committing", name)) prelude_.commits = command.text();
  if (is_among("git_editing", name)) prelude_.edits = command.text();
}

void Screener::git_subcommand(const Invocation& command, const Invocation& whole) {
  const std::string& name = whole.words[1].text;
  if (command.words.back().text == "--help") return;
  if (name == "push") return git_push(command, whole);
  if (name == "checkout" || name == "switch") return git_switch(command, whole);
  if (name == "tag" || name == "branch") git_new_ref(command, whole);
  if (name == "restore" && (!command.has({"--staged", "-S"}) || command.has({"--worktree", "-W"})))
    return git_discard(whole, command.operands());
  if ((name == "rm" && !command.has("--cached")) || name == "mv") return git_remove(command, whole);
  if (name == "fetch" && joined(command.words).contains(':')) prelude_.commits = whole.text();
  if (name == "config" || name == "remote") note_doubt(whole);
  if (const auto line = command.value_of({"--exec", "-x"}); line && name == "rebase")
    script(line->text, command.folder, command.origin);
  if (const auto places = command.operand_places();
      places.size() > 1 && is_among("git_running", name + " " + command.subcommand()))
    script(joined(std::span(command.words).subspan(places[1])), command.folder, command.origin);
  if (name != "commit" && name != "tag" && name != "grep" && name != "log")
    use_arguments(command, FileUse::Access::read);
  if (const std::string_view deed = listed_deed(whole); !deed.empty()) add_deed(whole, deed);
}

void Screener::git_remove(const Invocation& command, const Invocation& whole) {
  for (const ShellWord& path : command.operands()) use(command.folder, path, FileUse::Access::remove, true);
  // Without force, git keeps a file that it could not restore.
  const bool takes_all = command.subcommand() == "." || command.subcommand() == "*";
  if (whole.words[1].text == "rm" && (command.has({"-f", "--force"}) || takes_all)) remove(whole, command.operands());
}

void Screener::git_switch(const Invocation& command, const Invocation& whole) {
  ShellWords operands = command.operands();
  if (command.has({"-f", "--force", "--discard-changes"})) add_step(whole, "discard");
  if (const auto branch = command.value_of({"-b", "-B", "-c", "-C", "--create", "--orphan"})) {
    prelude_.new_refs["refs/heads/" + branch->text] = operands.empty() ? "HEAD" : operands[0].text;
    prelude_.switched_to = branch->known ? branch->text : "$";
    if (!operands.empty()) prelude_.edits = whole.text();
    return;
  }
  if (operands.empty()) return;
  prelude_.edits = whole.text();
  const auto dashes = std::ranges::find(command.words, "--", &ShellWord::text);
  if (dashes != command.words.end()) return git_discard(whole, {dashes + 1, command.words.end()});
  const auto first = locate(command.folder, operands[0]);
  std::error_code unreadable;
  const bool names_files = whole.words[1].text == "checkout" && first &&
                           (exists(*first, unreadable) || is_pattern(operands[0].text) || operands[0].text == ":/");
  if (!names_files && operands.size() == 1) {
    prelude_.switched_to = operands[0].known && operands[0].text != "-" ? operands[0].text : "$";
  } else if (!command.has({"--ours", "--theirs"})) {
    git_discard(whole, {operands.begin() + (names_files ? 0 : 1), operands.end()});
  }
}

void Screener::git_discard(const Invocation& whole, const ShellWords& paths) {
  prelude_.edits = whole.text();
  const auto loses_changes = [&](const ShellWord& path) {
    use(whole.folder, path, FileUse::Access::write);
    const auto file = locate(whole.folder, path);
    std::error_code unreadable;
    if (!file || is_pattern(path.text) || path.text.starts_with(':') || path.text.ends_with('/') ||
        is_directory(*file, unreadable))
      return true;
    return exists(*file, unreadable) && workplace_.git_state(*file) != GitState::committed;
  };
  if (std::ranges::count_if(paths, loses_changes) > 0) add_step(whole, "discard");
}

void Screener::git_new_ref(const Invocation& command, const Invocation& whole) {
  const ShellWords operands = command.operands();
  if (operands.empty() || command.has({"-l", "--list", "-d", "-D", "--delete", "--contains", "--merged"})) return;
  if (whole.words[1].text == "branch" && command.has({"-m", "-M", "--move"})) {
    prelude_.new_refs["refs/heads/" + operands.back().text] = operands.size() > 1 ? operands[0].text : "HEAD";
    if (operands.size() == 1) prelude_.switched_to = operands[0].text;
    return;
  }
  const std::string current = prelude_.switched_to.empty() ? "HEAD" : prelude_.switched_to;
  prelude_.new_refs[(whole.words[1].text == "tag" ? "refs/tags/" : "refs/heads/") + operands[0].text] =
      operands.size() > 1 ? operands[1].text : current;
}

void Screener::git_push(const Invocation& command, const Invocation& whole) {
  if (command.has({"-n", "--dry-run"}) && !command.has("--no-dry-run")) return;
  const ShellWords operands = command.operands();
  Shipment shipment = shipment_from(command, Shipment::Kind::push);
  if (!operands.empty()) shipment.remote = operands[0].text;
  // A computed word may be an option.
  if (operands.size() == 1 && !operands[0].known) shipment.refspecs.emplace_back("$");
  shipment.follows_tags = command.has("--follow-tags");
  bool deletes = command.has({"-d", "--delete", "--prune", "--mirror"});
  bool forces = command.has({"-f", "--force", "--force-with-lease", "--mirror"});
  for (std::size_t index = 1; index < operands.size(); ++index) {
    const std::string& refspec = operands[index].text;
    deletes = deletes || refspec.starts_with(':');
    forces = forces || refspec.starts_with('+');
    if (refspec == "tag" || refspec.starts_with(':') || command.has({"-d", "--delete"})) continue;
    shipment.refspecs.push_back(operands[index].known ? refspec.substr(refspec.starts_with('+') ? 1 : 0) : "$");
  }
  if (command.has({"--tags", "--mirror"})) shipment.refspecs.emplace_back("refs/tags/*");
  if (command.has({"--all", "--branches", "--mirror"})) shipment.refspecs.emplace_back("refs/heads/*");
  const bool only_deletes = deletes && shipment.refspecs.empty() && operands.size() > 1;
  Step& step = add_step(whole, only_deletes ? "delete" : "push",
                        deletes || forces ? Step::Weight::grave : Step::Weight::routine);
  if (!only_deletes) step.shipment = std::move(shipment);
}

void Screener::github_release(const Invocation& command) {
  const ShellWords operands = command.operands();
  Shipment shipment = shipment_from(command, Shipment::Kind::release);
  if (operands.size() > 2) shipment.refspecs.push_back(operands[2].known ? operands[2].text : "$");
  if (const auto target = command.value_of({"--target"})) shipment.refspecs.push_back(target->text);
  if (command.has({"-R", "--repo"}) || operands.size() < 3) shipment.folder.reset();
  if (operands.size() > 3) shipment.prelude.doubtful = "the upload of " + operands[3].text;
  add_step(command, "publish").shipment = std::move(shipment);
}

}  // namespace proofgate::gate
