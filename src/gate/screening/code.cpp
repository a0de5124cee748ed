#include "base/text.hpp"
#include "gate/rules/actions/sql.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

// A program in any scripting language, with its strings taken out, so that a word in a string is not a call.
struct CodeOutline {
  // Each string is one `"`.
  std::string calls;
  ShellWords strings;

  explicit CodeOutline(std::string_view code) {
    while (!code.empty()) {
      const bool is_comment = code.starts_with("# ") || code.starts_with("// ");
      if (is_comment || !std::string_view("'\"`").contains(code[0])) {
        if (!is_comment) calls += code[0];
        code.remove_prefix(is_comment ? std::min(code.size(), code.find('\n')) : 1);
        continue;
      }
      const std::string_view quote = code.substr(0, code.starts_with("'''") || code.starts_with(R"(""")") ? 3 : 1);
      std::size_t end = quote.size();
      while (end < code.size() && !code.substr(end).starts_with(quote)) end += code[end] == '\\' ? 2 : 1;
      strings.push_back({std::string(code.substr(quote.size(), end - quote.size()))});
      calls += '"';
      code.remove_prefix(std::min(code.size(), end + quote.size()));
    }
  }

  // Where each call of the kind ends its name.
  std::vector<std::size_t> calls_that(std::string_view kind) const {
    std::vector<std::size_t> ends;
    for (const std::string_view name : rules::facts("calls", kind)) {
      for (auto at = calls.find(name); at != std::string::npos; at = calls.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        const bool starts_word = at == 0 || name[0] == '.' || !rules::is_identifier(calls[at - 1]);
        if (starts_word && (end == calls.size() || std::string_view("( \";\n").contains(calls[end])) && !is_import(at))
          ends.push_back(end);
      }
    }
    return ends;
  }

  // The first argument of the call that ends there.
  ShellWord path_at(std::size_t call) const {
    if (call + 2 >= calls.size()) return {"$path", false};
    if (calls.compare(call + 1, 1, "\"") == 0 && std::string_view(",);\n").contains(calls[call + 2]))
      return strings_after(call).front();
    // A variable that is bound once, to a new temporary file or folder.
    const std::string name = calls.substr(call + 1, calls.find_first_of(".,)", call) - call - 1);
    int bindings = 0;
    bool is_temporary = false;
    for (const std::string_view line : base::split(calls, calls.contains('\n') ? '\n' : ';')) {
      if (!line.contains(name + " = ") && !line.contains(" as " + name) && !line.contains("for " + name)) continue;
      is_temporary = ++bindings == 1 && (line.contains("mkdtemp") || line.contains("Temporary"));
    }
    return is_temporary && !name.empty() ? ShellWord{"/tmp/made-by-mktemp"} : ShellWord{"$path", false};
  }

  bool is_import(std::size_t at) const { return at >= 7 && calls.compare(at - 7, 7, "import ") == 0; }

  // The strings from there to the end of the statement.
  std::span<const ShellWord> strings_after(std::size_t at) const {
    const auto count = [&](std::size_t end) {
      return static_cast<std::size_t>(std::ranges::count(calls.substr(0, end), '"'));
    };
    return std::span(strings).subspan(count(at), count(calls.find_first_of(");", at)) - count(at));
  }
};

}  // namespace

void Screener::interpreter(const Invocation& command) {
  const auto places = command.operand_places();
  const std::size_t end = places.empty() ? command.words.size() : places[0];
  const Invocation options = command.before(end + 1);
  if (command.program() == "python" && options.has("-m") && !places.empty()) return run(command.from(places[0]));
  if (command.program() == "deno" && command.subcommand() == "eval")
    return inline_code(command, command.words.back().text);
  use_arguments(command, FileUse::Access::may_write);
  const auto code = options.value_of({"-c", "-e", "-E", "--eval", "--print"});
  if (const auto text = code                         ? code
                        : command.program() == "php" ? options.value_of({"-r"})
                                                     : options.value_of({"-p"})) {
    inline_code(command, text->text);
  } else if (!places.empty() && command.words[places[0]].text != "-") {
    const Invocation file = command.from(places[0]);
    const auto made = made_.find(locate(command.folder, file.words[0]).value_or(""));
    if (made != made_.end()) inline_code(command, made->second);
    console(file);
    if (const std::string_view deed = named_deed(file); !deed.empty()) add_deed(command, deed);
  } else if (command.input) {
    inline_code(command, command.input->text);
  } else if (command.feeder && !command.feeder->empty() && command.feeder->front().text != "cat") {
    add_hidden(command);
  }
  note_doubt(command);
}

void Screener::console(const Invocation& command) {
  const auto name =
      std::ranges::find_if(command.words, [](const ShellWord& word) { return is_among("consoles", word.text); });
  if (name == command.words.end()) return;
  for (const ShellWord& word : std::span(name + 1, command.words.end()))
    inline_code(command, word.text.starts_with("--") ? base::cut(word.text, "=").second : word.text);
  if (command.input) inline_code(command, command.input->text);
}

void Screener::inline_code(const Invocation& command, std::string_view code) {
  const CodeOutline outline(code);
  Invocation inner = command.from(0);
  if (inner.origin.action.empty()) inner.origin.action = command.text();
  for (const ShellWord& text : outline.strings) {
    if (!text.text.contains('\n') && command.program() != "awk") use(command.folder, text, FileUse::Access::may_write);
  }
  for (const std::size_t call : outline.calls_that("remove")) {
    remove(inner, {outline.path_at(call)});
  }
  for (const std::size_t call : outline.calls_that("write")) {
    const auto strings = outline.strings_after(call);
    const bool opens = std::string_view(outline.calls).substr(0, call).ends_with("open");
    if (opens && (strings.size() < 2 || !strings[1].text.starts_with('w'))) continue;
    const bool has_content =
        outline.calls.contains("write") || outline.calls.contains("dump") || outline.calls.contains("print");
    overwrite(inner, outline.path_at(call), !has_content || (strings.size() == 2 && strings[1].text.empty()));
  }
  const bool uses_service =
      std::ranges::any_of(rules::facts("service_clients"), [&](auto name) { return code.contains(name); });
  const auto is_called = [&](std::string_view name) { return outline.calls.contains(name); };
  if (!outline.calls_that("drop").empty() ||
      (uses_service && std::ranges::any_of(rules::facts("service_losses"), is_called)))
    add_step(inner, "delete");
  if (!outline.calls_that("send").empty() && !code.contains("localhost") && !code.contains("127.0.0.1"))
    add_step(inner, "send");
  for (const std::size_t call : outline.calls_that("run")) {
    const auto words = outline.strings_after(call);
    if (!words.empty()) script(joined(words), command.folder, inner.origin);
  }
  for (const std::size_t call : outline.calls_that("query")) {
    if (rules::destroys_data(joined(outline.strings_after(call))) && !code.contains(":memory:"))
      add_step(inner, "delete");
  }
}

void Screener::database_client(const Invocation& command) {
  const bool runs_code = command.program().starts_with("mongo");
  use_arguments(command, FileUse::Access::may_write);
  const ShellWords operands = command.operands();
  if (command.program() == "sqlite3" && !operands.empty() &&
      (operands[0].text == ":memory:" || can_lose(command, operands[0])))
    return;
  ShellWords texts(command.words.begin() + 1, command.words.end());
  for (ShellWord& text : texts) {
    if (text.text.starts_with("--")) text.text = base::cut(text.text, "=").second;
  }
  const bool is_fed_file = command.feeder && command.feeder->size() == 2;
  const auto file = is_fed_file ? command.feeder->back() : command.value_of({"-f", "--file"});
  if (const auto content = file ? content_of(command, *file) : std::nullopt) texts.push_back({*content});
  Invocation shown = command;
  if (command.input) {
    texts.push_back(*command.input);
    if (shown.origin.action.empty()) shown.origin.action = command.text() + " <<< " + quoted_for_shell(*command.input);
  }
  for (const ShellWord& text : texts) {
    if (runs_code) inline_code(shown, text.text);
    if (!runs_code && rules::destroys_data(text.text) && command.subcommand() != ":memory:")
      return add_deed(shown, "delete");
  }
}

}  // namespace proofgate::gate
