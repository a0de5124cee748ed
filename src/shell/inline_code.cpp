#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"

// Code in Python, JavaScript, Ruby and the like, read only for the calls that programs.txt lists.
namespace proofgate::shell {
namespace {

constexpr std::size_t k_max_statement_bytes = 2000;

// A program with its strings taken out, so that a word in a string is not a call.
class CodeOutline {
 public:
  struct Call {
    // With what it is called on, as far as that is plain names: `os.path.join`, `.unlink`.
    std::string name;
    std::size_t end;
    // How many strings come before it.
    std::size_t strings_before;
  };

  explicit CodeOutline(std::string_view code) {
    while (!code.empty()) {
      if (code.starts_with("# ") || code.starts_with("// ")) {
        code.remove_prefix(std::min(code.size(), code.find('\n')));
      } else if (std::string_view("'\"`").contains(code[0])) {
        take_string(code);
      } else {
        take_name(code);
      }
    }
    // A variable that is bound once, to a new temporary file or folder.
    static const RE2 binding(R"((?m)(\w+) = ([^;\n]*)|([^;\n]*) as (\w+)|for \(?(?:const )?(\w+))");
    re2::StringPiece rest(text_);
    for (std::string set, value, opened, as, each;
         RE2::FindAndConsume(&rest, binding, &set, &value, &opened, &as, &each);) {
      const bool is_temporary = (value + opened).contains("mkdtemp") || (value + opened).contains("Temporary");
      const auto [place, is_first] = temporary_.try_emplace(set.append(as).append(each), is_temporary);
      place->second = place->second && is_first;
    }
  }

  const std::vector<Call>& calls() const { return calls_; }
  const Words& strings() const { return strings_; }

  bool is_repeated(const Word& string) const { return repeated_.contains(string.text); }

  // From the call to the end of its statement.
  std::span<const Word> strings_of(const Call& call) const {
    const std::string_view rest = std::string_view(text_).substr(call.end, k_max_statement_bytes);
    return std::span(strings_).subspan(call.strings_before,
                                       std::ranges::count(rest.substr(0, rest.find_first_of(");")), '"'));
  }

  Word first_argument(const Call& call) const {
    const std::string_view rest = std::string_view(text_).substr(std::min(call.end + 1, text_.size()), 100);
    if (rest.starts_with('"') && (rest.size() == 1 || std::string_view(",);\n").contains(rest[1])))
      return strings_[call.strings_before];
    // `Path("a").unlink()`
    const bool is_on_path = call.name.starts_with('.') && rest.starts_with(')') &&
                            std::string_view(text_).substr(0, call.end - call.name.size()).ends_with("Path(\")");
    if (is_on_path) return strings_[call.strings_before - 1];
    const auto variable = temporary_.find(std::string(rest.substr(0, rest.find_first_of(".,)"))));
    return variable != temporary_.end() && variable->second ? Word{"/tmp/made-by-mktemp"} : Word{"$path", false};
  }

 private:
  void take_string(std::string_view& code) {
    const std::string_view quote = code.substr(0, code.starts_with("'''") || code.starts_with(R"(""")") ? 3 : 1);
    std::size_t end = quote.size();
    while (end < code.size() && !code.substr(end).starts_with(quote)) end += code[end] == '\\' ? 2 : 1;
    strings_.push_back({std::string(code.substr(quote.size(), end - quote.size()))});
    if (!seen_.insert(strings_.back().text).second) repeated_.insert(strings_.back().text);
    text_ += '"';
    code.remove_prefix(std::min(code.size(), end + quote.size()));
  }

  void take_name(std::string_view& code) {
    const auto* const end =
        std::ranges::find_if_not(code, [](char letter) { return is_identifier(letter) || letter == '.'; });
    const std::string_view name = code.substr(0, std::max<std::size_t>(end - code.begin(), 1));
    const bool is_import = text_.ends_with("import ") || code.substr(name.size()).starts_with(" }");
    text_ += name;
    code.remove_prefix(name.size());
    const bool is_called = code.empty() || std::string_view("( \"';\n").contains(code[0]);
    if (name.size() > 1 && is_called && !is_import)
      calls_.push_back({std::string(name), text_.size(), strings_.size()});
  }

  // Each string is one `"`.
  std::string text_;
  Words strings_;
  std::set<std::string> seen_;
  std::set<std::string> repeated_;
  std::vector<Call> calls_;
  std::map<std::string, bool> temporary_;
};

// A listed name fits the end of the call's: `.rm` fits `fs.rm`, and `rmtree` fits `shutil.rmtree`.
bool is_call_of(std::string_view list, const std::string& name) {
  return std::ranges::any_of(listed(list), [&](std::string_view entry) {
    return name.ends_with(entry) &&
           (entry[0] == '.' || name.size() == entry.size() || name[name.size() - entry.size() - 1] == '.');
  });
}

void read_file_call(const CodeOutline& outline, const CodeOutline::Call& call, bool writes_content, Effect& effect,
                    const Site& site) {
  const auto strings = outline.strings_of(call);
  if (is_call_of("calls_remove", call.name)) {
    use_file(effect, FileUse::Kind::remove, site, outline.first_argument(call), true);
    effect.verb = "delete";
  } else if (is_call_of("calls_move", call.name) && strings.size() == 2) {
    use_file(effect, FileUse::Kind::replace, site, strings[1]);
  } else if (is_call_of("calls_write", call.name)) {
    if (call.name.ends_with("open") &&
        (strings.empty() || !strings.back().text.starts_with('w') || strings.back().text.size() > 2))
      return;
    const bool empties = !writes_content || (strings.size() == 2 && strings[1].text.empty());
    const Word path = outline.first_argument(call);
    // Code that reads a file and writes it again edits it.
    const bool edits = outline.is_repeated(path);
    use_file(effect, empties ? FileUse::Kind::empty : edits ? FileUse::Kind::edit : FileUse::Kind::replace, site, path);
  }
}

}  // namespace

void read_code(Interpreter& interpreter, std::string_view code, Effect& effect, const Site& site) {
  const CodeOutline outline(code);
  const auto is_mentioned = [&](std::string_view name) { return code.contains(name); };
  const bool uses_service = std::ranges::any_of(listed("service_clients"), is_mentioned);
  const bool is_local = code.contains("localhost") || code.contains("127.0.0.1") || code.contains(":memory:");
  const bool writes_content = code.contains("write") || code.contains("dump") || code.contains("print");
  if (uses_service || std::ranges::any_of(listed("reaching_code"), is_mentioned))
    effect.reach = std::max(effect.reach, Reach::opaque);
  Site inner = site;
  if (inner.shown.empty()) inner.shown = effect.text;
  inner.details.push_back({Detail::Kind::unread, {"code"}});
  effect.details.push_back(inner.details.back());
  for (const Word& text : outline.strings()) {
    if (text.text.contains('/') && text.text.find_first_of("\n ") == std::string::npos)
      use_file(effect, FileUse::Kind::mention, site, text);
  }
  for (const CodeOutline::Call& call : outline.calls()) {
    read_file_call(outline, call, writes_content, effect, site);
    const std::string_view method = std::string_view(call.name).substr(call.name.rfind('.') + 1);
    const bool drops = is_call_of("calls_drop", call.name) || (uses_service && verb_in_name(method) == "delete") ||
                       (is_call_of("calls_query", call.name) && !code.contains(":memory:") &&
                        verb_of_sql(joined(outline.strings_of(call))) == "delete");
    if (drops) make_grave(effect, "delete", site);
    if (is_call_of("calls_send", call.name) && !is_local) make_grave(effect, "send", site);
    if (is_call_of("calls_run", call.name) && !outline.strings_of(call).empty())
      interpreter.run_script({joined(outline.strings_of(call))}, inner);
  }
}

void read_console(Interpreter& interpreter, const Invocation& call, Effect& effect, const Site& site) {
  const Words& words = call.words();
  const auto name = std::ranges::find_if(words, [](const Word& word) { return is_listed("consoles", word.text); });
  if (name == words.end()) return;
  std::string code = site.input ? site.input->text : "";
  for (const Word& word : std::span(name + 1, words.end()))
    code.append("\n").append(word.text.starts_with("--") ? base::cut(word.text, "=").second : word.text);
  // It has the application's database, and with no code it waits for some to be typed.
  effect.reach = std::max(effect.reach, code.empty() ? Reach::grave : Reach::opaque);
  read_code(interpreter, code, effect, site);
}

void read_interpreter(Interpreter& interpreter, const Invocation& call, const Site& site) {
  const Words& command = call.inner_command();
  if (call.has("-m") && !command.empty()) return interpreter.run_command(command, site);
  const auto code = call.value_of("--eval");
  const bool runs_file = !code && !command.empty() && command[0].text != "-" && !call.has_mode("@text");
  Effect effect = describe(call, site);
  if (effect.reach == Reach::reads || call.has("--test")) return interpreter.add(std::move(effect));
  if (runs_file) return read_program_file(interpreter, Invocation(command), site, false);
  const bool is_typed_later = !code && command.empty() && !site.input;
  if (is_typed_later && !site.fed_file())
    return interpreter.add_hidden((site.feeder ? quoted(*site.feeder) + " | " : "") + effect.text, site);
  if (is_typed_later) effect.reach = Reach::opaque;
  if (site.input && !code) effect.source = site.input->text;
  for (const Word& file : command)
    use_file(effect, call.has("-i") ? FileUse::Kind::edit : FileUse::Kind::mention, site, file);
  read_code(interpreter, code ? code->text : call.has_mode("@text") ? joined(command) : effect.source, effect, site);
  interpreter.add(std::move(effect));
}

}  // namespace proofgate::shell
