#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "shell/readers.hpp"

namespace proofgate::shell {
namespace {

using Use = FileUse::Kind;

bool is_on_other_machine(const Word& path) { return base::cut(path.text, "/").first.contains(':'); }

bool stands_for_contents(const Word& folder) { return folder.text.ends_with("/.") || folder.text.ends_with('/'); }

std::string last_name(const Word& path) {
  return std::filesystem::path(path.text + "/").lexically_normal().parent_path().filename();
}

// How much of a file a script of sed's takes away.
Use edit_made_by(const Word& script) {
  static const RE2 every_line(R"((?:1,\$|/\.\*/|/\^/)?d)");
  if (RE2::FullMatch(script.text, every_line)) return Use::empty;
  return script.text.ends_with("/d") ? Use::replace : Use::edit;
}

// Other sed and awk programs can write files and start commands.
bool only_prints_lines(const Word& script) {
  static const RE2 printing(R"(\d+(,(\d+|\$))?p|\{ ?print [$\d, ]+\})");
  return RE2::FullMatch(script.text, printing);
}

void place_copy(const Invocation& call, const Site& site, const Word& source, const Word& written, Effect& effect) {
  // With a trailing slash, the source stands for what is in it.
  const bool replaces = !call.has("--no-clobber") && !written.text.ends_with('/');
  use_file(effect,
           !replaces                          ? Use::create
           : source.text.starts_with("/dev/") ? Use::empty
                                              : Use::replace,
           site, written, true);
  if (call.program() == "mv" || call.has("--remove-source-files") || call.name() == "git mv") {
    use_file(effect, Use::move, site, source, true);
    effect.files.back().destination = resolved(site.folder, written);
  } else {
    // A link to a file is a way to write it.
    use_file(effect, call.program() == "ln" ? Use::mention : Use::read, site, source, true);
  }
}

}  // namespace

void read_removal(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  // Without force, git keeps a file that it could not restore.
  const bool is_careful = call.name() == "git rm" && !call.has("--force");
  if (effect.reach != Reach::reads && !call.has("--cached")) {
    effect.files.clear();
    for (const Word& path : call.operand_words()) {
      const bool takes_all = path.text == "." || path.text == "*";
      use_file(effect, is_careful && !takes_all ? Use::move : Use::remove, site, path, true);
      if (is_careful && !takes_all && !path.text.empty()) effect.files.back().destination = effect.files.back().path;
    }
  }
  interpreter.add(std::move(effect));
}

void read_filling(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  // uniq writes to its second operand.
  if (call.program() == "uniq" && call.operands().size() > 1) {
    effect.verb.clear();
    use_file(effect, Use::replace, site, call.operands()[1].word);
  }
  for (const Word& operand : call.program() == "uniq" ? Words() : call.operand_words()) {
    if (call.program() == "dd") {
      if (operand.text.starts_with("of=")) use_file(effect, Use::empty, site, {operand.text.substr(3), operand.known});
      continue;
    }
    use_file(effect,
             call.has("--append")      ? Use::edit
             : call.program() == "tee" ? Use::replace
                                       : Use::empty,
             site, operand);
    if (site.input && !effect.files.empty() && effect.files.back().kind == Use::replace)
      effect.files.back().content = site.input->text;
  }
  interpreter.add(std::move(effect));
}

void read_stream_editor(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  Words files = call.operand_words();
  Words scripts;
  for (const Option& option : call.options()) {
    if (option.value && option.value_sort == "=~") scripts.push_back(*option.value);
  }
  // BSD's sed takes the suffix of a backup as a word of its own.
  std::erase_if(files, [](const Word& word) { return word.text.empty(); });
  if (scripts.empty() && !call.has("-f") && !files.empty()) {
    scripts.push_back(files.front());
    files.erase(files.begin());
  }
  if (scripts.size() != 1 || !only_prints_lines(scripts[0]) || call.has("--in-place")) effect.verb.clear();
  if (call.has("--in-place")) {
    effect.reach = Reach::works;
    effect.verb = "edit";
    Use kind = Use::edit;
    for (const Word& script : scripts) kind = std::max(kind, edit_made_by(script));
    for (const Word& file : files) use_file(effect, kind, site, file);
  }
  if (call.program() != "sed" && !scripts.empty() && scripts[0].text.contains("system("))
    read_code(interpreter, scripts[0].text, effect, site);
  interpreter.add(std::move(effect));
}

void read_copy(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  Words sources = call.operand_words();
  if (sources.size() > 2 && call.operands().back().may_be_value) sources.pop_back();
  const auto target_folder = call.value_of("--target-directory");
  if (sources.size() < (target_folder ? 1 : 2) || effect.reach == Reach::reads)
    return interpreter.add(std::move(effect));
  const Word target = target_folder.value_or(sources.back());
  if (!target_folder) sources.pop_back();
  const bool mirrors =
      std::ranges::any_of(call.options(), [](const Option& each) { return each.spellings.starts_with("--del"); });
  effect.files.clear();
  if (is_on_other_machine(target) || std::any_of(sources.begin() + 1, sources.end(), is_on_other_machine)) {
    for (const Word& source : sources) use_file(effect, Use::read, site, source, true);
    make_grave(effect, mirrors ? "delete" : "upload|copy", site);
    return interpreter.add(std::move(effect));
  }
  if (mirrors) use_file(effect, Use::remove, site, target, true);
  const bool into_folder = !call.has("-T") && (target_folder || target.text.ends_with('/') || sources.size() > 1 ||
                                               interpreter.is_folder(resolved(site.folder, target)));
  for (const Word& source : sources) {
    const std::string name = stands_for_contents(source) && call.program() != "mv" ? "" : last_name(source);
    place_copy(call, site, source, into_folder ? Word{target.text + "/" + name, target.known && source.known} : target,
               effect);
  }
  interpreter.add(std::move(effect));
}

void read_archive(Interpreter& interpreter, const Invocation& call, const Site& site) {
  // tar takes its first word for options, with a dash or without.
  if (call.program() == "tar" && call.words().size() > 1 && !call.words()[1].text.starts_with('-')) {
    Words words = call.words();
    words[1].text.insert(0, "-");
    return interpreter.run_command(std::move(words), site);
  }
  Effect effect = describe(call, site);
  const bool removes = call.has("--remove-files");
  for (const Word& path : call.operand_words()) use_file(effect, removes ? Use::remove : Use::read, site, path, true);
  if (removes) effect.verb = "delete";
  const auto folder = call.value_of("-d");
  if (effect.verb == "extract")
    use_file(effect, folder ? Use::create : Use::edit, site, folder.value_or(Word{"."}), true);
  interpreter.add(std::move(effect));
}

// Nobody can say afterwards what each file's mode and owner were.
void read_mode_change(Interpreter& interpreter, const Invocation& call, const Site& site) {
  static const RE2 drastic(R"(.*(?:777|000|-rwx|a\+rwx))");
  Effect effect = describe(call, site);
  const Words operands = call.operand_words();
  const bool has_mode = !call.has("+x") && operands.size() > 1;
  const bool is_drastic = has_mode && (call.program() != "chmod" || RE2::FullMatch(operands[0].text, drastic));
  for (const Word& path : std::span(operands).subspan(has_mode ? 1 : 0))
    use_file(effect, is_drastic && call.has("-R") ? Use::empty : Use::change_mode, site, path, call.has("-R"));
  interpreter.add(std::move(effect));
}

}  // namespace proofgate::shell
