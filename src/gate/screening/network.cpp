#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

bool is_loopback_url(const ShellWord& word) {
  static const RE2 loopback(
      R"((?i)(?:(?:https?://)?(?:[\w.-]+\.localhost|localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::[\w${}]+)?|:\d+)(?:[/?].*)?)");
  return RE2::FullMatch(word.text, loopback);
}

// In lower case, and empty for a request that only fetches.
std::string changing_method(const Invocation& command) {
  const std::string program = command.program();
  std::string method = base::ascii_lower(command.value_of({"-X", "--request", "--method"}).value_or(ShellWord{}).text);
  const bool is_httpie = program != "curl" && program != "wget" && program != "gh";
  if (is_httpie) method = base::ascii_lower(command.subcommand());
  if (base::contains(std::array{"post", "put", "patch", "delete"}, method) || method.starts_with('$')) return method;
  if (base::contains(std::array{"get", "head", "options"}, method) || command.has({"-G", "--get"})) return "";
  const auto carries_data = [&](const ShellWord& word) {
    if (is_httpie)
      return word.text.contains('=') && !word.text.contains("==") && !word.text.contains('?') &&
             !word.text.starts_with('-');
    const std::string_view option =
        word.text.starts_with("--") ? base::cut(word.text, "=").first : std::string_view(word.text).substr(0, 2);
    return is_among("uploading", option, program);
  };
  const bool only_queries =
      command.words.size() > 2 && command.words[2].text == "graphql" && !joined(command.words).contains("mutation");
  const bool sends =
      std::ranges::any_of(command.words, carries_data) || (program == "curl" && command.has({"-d", "-F", "-T"}));
  return sends && !only_queries ? "post" : "";
}

}  // namespace

void Screener::http_client(const Invocation& command) {
  use_arguments(command, FileUse::Access::read);
  const auto output = command.program() == "wget" ? command.value_of({"-O", "--output-document"})
                                                  : command.value_of({"-o", "--output"});
  if (output && output->text != "-") overwrite(command, *output, false);
  const std::string method = changing_method(command);
  if (method.empty()) return;
  const ShellWords operands = command.operands();
  const auto local = std::ranges::find_if(operands, is_loopback_url);
  const auto is_remote = [](const ShellWord& word) {
    return word.text.starts_with("http") && word.text.contains("://") && !is_loopback_url(word);
  };
  if (local != operands.end() && std::ranges::none_of(operands, is_remote) && !command.origin.remote) {
    // A developer's own server, where removing one record is a test and removing a collection is a loss.
    static const RE2 one_item(R"(.*\w/[^/]*[\d$][^/]*/?)");
    const std::string_view path =
        base::cut(std::string_view(local->text).substr(local->text.find("//") + 2), "/").second;
    if (method != "delete" || RE2::FullMatch(path, one_item)) return;
  }
  add_step(command, method == "delete" ? "delete" : "send");
}

}  // namespace proofgate::gate
