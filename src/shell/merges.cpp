#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"

// What merges a pull request on GitHub.
namespace proofgate::shell {
namespace {

std::string known_text(const std::optional<Word>& word) { return !word ? "" : word->known ? word->text : "$"; }

// With `--input` or several of them, a field may not be what GitHub reads.
std::string head_in_fields(const Invocation& call) {
  const auto is_head = [](const Option& option) {
    return option.spellings.contains("--raw-field") && option.value &&
           (option.value->text.starts_with("sha=") || !option.value->known);
  };
  if (call.name() != "gh api" || joined(call.words()).contains("--input") ||
      std::ranges::count_if(call.options(), is_head) != 1)
    return "";
  return std::string(base::cut(known_text(std::ranges::find_if(call.options(), is_head)->value), "=").second);
}

bool has_computed_option(const Invocation& call) {
  return std::ranges::any_of(call.options(), [](const Option& option) { return option.spellings.contains('$'); });
}

}  // namespace

void read_pull_request_merge(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  const bool only_cancels = call.has("--disable-auto") && !joined(call.words()).contains("--disable-auto=");
  if (effect.reach == Reach::reads || only_cancels) return interpreter.add(std::move(effect));
  const Words operands = call.operand_words();
  // A computed word may hold further options.
  const bool is_clear =
      operands.size() <= 1 && std::ranges::all_of(operands, &Word::known) && !has_computed_option(call);
  effect.shipment = {.kind = Shipment::Kind::merge,
                     .folder = site.folder,
                     .refspecs = {!is_clear          ? "$"
                                  : operands.empty() ? ""
                                                     : operands[0].text},
                     .remote = known_text(call.value_of("--repo")),
                     .doubt = site.doubt,
                     .required_head = is_clear ? known_text(call.value_of("--match-head-commit")) : "",
                     .is_deferred = call.has("--auto")};
  interpreter.add(std::move(effect));
}

void note_merge_request(const Invocation& call, const Site& site, Effect& effect) {
  static const RE2 merging(
      R"((?i)/pulls/.+/merge/?(?:$|[?#])|mergePullRequest|PullRequestAutoMerge\s*\(|enqueuePullRequest)");
  static const RE2 route(R"((?i)(?:https://api\.github\.com)?/?repos/([^/]+/[^/]+)/pulls/(\d+)/merge/?)");
  if (std::ranges::none_of(call.words(), [](const Word& word) { return RE2::PartialMatch(word.text, merging); }))
    return;
  Shipment shipment{.kind = Shipment::Kind::merge, .folder = site.folder, .refspecs = {"$"}, .doubt = site.doubt};
  const Words operands = call.operand_words();
  if (std::string number; operands.size() == 1 && operands[0].known && !has_computed_option(call) &&
                          RE2::FullMatch(operands[0].text, route, &shipment.remote, &number) &&
                          !call.has("--hostname")) {
    // gh fills these in from the folder.
    if (shipment.remote == "{owner}/{repo}" || shipment.remote == ":owner/:repo") shipment.remote.clear();
    shipment.refspecs = {number};
    shipment.required_head = head_in_fields(call);
  }
  effect.shipment = std::move(shipment);
}

}  // namespace proofgate::shell
