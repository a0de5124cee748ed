#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "shell/readers.hpp"

namespace proofgate::shell {
namespace {

constexpr std::size_t k_max_telling_operands = 5;

// A word of the table: `force`, `package?` or `^changes?`.
Detail meaning_of(std::string_view word) {
  const bool optional = word.ends_with('?');
  const bool spared = word.starts_with('^');
  word = word.substr(spared ? 1 : 0, word.size() - (spared ? 1 : 0) - (optional ? 1 : 0));
  return {.kind = Detail::Kind::meaning, .word = {std::string(word)}, .optional = optional, .spared = spared};
}

void add_option_value(const Option& option, const Site& site, Effect& effect) {
  using Kind = Detail::Kind;
  const std::string_view sort = option.value_sort;
  if (sort == "=_" || sort == "=?" || sort == "=sh" || sort == "=dir" || (sort == "=out" && option.value->text == "-"))
    return;
  Detail detail{.kind = Kind::name, .word = *option.value, .continues = !option.result.empty()};
  if (sort == "=~") detail.kind = Kind::text;
  if (sort == "=sql") detail.kind = Kind::statement;
  if (sort == "=^" || sort == "=out") detail.kind = Kind::path;
  detail.spared = sort == "=^";
  detail.role = sort == "=@"                      ? Detail::Role::at
                : sort == "=to" || sort == "=out" ? Detail::Role::to
                                                  : Detail::Role::none;
  effect.details.push_back(std::move(detail));
  if (sort == "=out") use_file(effect, FileUse::Kind::replace, site, *option.value);
}

// `!REACH/VERB/WORD`, or a word.
void apply_result(std::string_view result, Effect& effect) {
  if (result.starts_with('!')) {
    const auto [reach, rest] = base::cut(result.substr(1), "/");
    effect.reach = std::max(effect.reach, base::enum_named<Reach>(reach).value());
    effect.verb = base::cut(rest, "/").first;
    result = base::cut(rest, "/").second;
  }
  if (!result.empty()) effect.details.push_back(meaning_of(result));
}

void apply_options(const Invocation& call, const Site& site, Effect& effect) {
  for (const Option& option : call.options()) {
    const bool is_free = call.has_mode("*") && !option.spellings.contains('$');
    if (!option.is_listed && !is_free) effect.details.push_back({Detail::Kind::unread, {option.spellings}});
    if (call.has_mode("@eases") && option.result.starts_with('!')) {
      // As in `--snapshot=false`.
      if (option.value) continue;
      effect.reach = Reach::reads;
    }
    apply_result(option.result != "edits" ? option.result : effect.verb == "format" ? "" : "fix", effect);
    if (option.is_listed && option.value && !option.value_sort.empty()) add_option_value(option, site, effect);
    if (option.is_listed && option.value && option.value_sort.empty())
      effect.details.push_back({Detail::Kind::name, *option.value});
  }
}

bool only_rehearses(const Invocation& call) {
  if (call.words().size() <= 5 && call.words().back().text == "--help" && call.has("--help")) return true;
  if (call.words().size() == 2 && call.has("--version")) return true;
  return std::ranges::any_of(call.options(), [](const Option& option) { return option.result.starts_with("!reads"); });
}

void add_operand_details(const Invocation& call, const Site& site, Effect& effect) {
  const Words operands = call.operand_words();
  const bool takes_paths = call.has_mode("@paths") || call.has_mode("@pattern");
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const Word path = resolved(site.folder, operands[index]);
    if (site.selection.contains(path.text)) continue;
    const bool is_text = call.has_mode("@text") || (index == 0 && call.has_mode("@pattern"));
    const bool is_destination = call.has_mode("@onto") && index > 0 && index + 1 == operands.size();
    effect.details.push_back({is_text       ? Detail::Kind::text
                              : takes_paths ? Detail::Kind::path
                                            : Detail::Kind::name,
                              takes_paths && !is_text ? path : operands[index],
                              is_destination ? Detail::Role::to : Detail::Role::none});
  }
  if (!site.folder.text.empty() && (!takes_paths || operands.empty()) && !call.has_mode("@text"))
    effect.details.push_back({Detail::Kind::path, site.folder, Detail::Role::at});
}

// Any argument may name a file: `--file=PATH`, `of=PATH`, `@PATH`, and the `PATH:/inside` of a mount.
void mention_arguments(const Invocation& call, const Site& site, Effect& effect) {
  if (call.has_mode("@text") || call.has_mode("@lists")) return;
  const bool recursive = call.has_mode("@tree") || (effect.reach == Reach::reads && call.has("--recursive"));
  // A reader of its own says what the program writes.
  const bool only_reads =
      effect.reach == Reach::reads || call.has_mode("@paths") || call.program() == "git" || call.has_mode("@http");
  const auto mention = [&](std::string_view text) {
    text.remove_prefix(text.rfind('=') + 1);
    text = base::cut(text.substr(text.starts_with('@') ? 1 : 0), ":").first;
    if (!text.empty() && !text.contains('\n'))
      use_file(effect, only_reads ? FileUse::Kind::read : FileUse::Kind::mention, site, {std::string(text)}, recursive);
  };
  const bool has_pattern = call.has_mode("@pattern") && !call.has("-e") && !call.has("-f") && !call.operands().empty();
  for (const Operand& operand : std::span(call.operands()).subspan(has_pattern ? 1 : 0)) mention(operand.word.text);
  for (const Option& option : call.options()) {
    if (option.value && option.value_sort != "=~" && option.value_sort != "=^") mention(option.value->text);
  }
  if (recursive && call.operands().size() < (has_pattern ? 2 : 1)) mention(".");
}

void add_edits(const Invocation& call, const Site& site, Effect& effect) {
  if (call.has_mode("@creates")) {
    for (const Operand& operand : call.operands()) use_file(effect, FileUse::Kind::create, site, operand.word);
  }
  const bool edits =
      call.has_mode("@edits") || base::contains(call.options() | std::views::transform(&Option::result), "edits");
  if (!edits) return;
  Words paths = call.has_mode("@paths") ? call.operand_words() : Words();
  if (paths.empty()) paths = {{"."}};
  for (const Word& path : paths) use_file(effect, FileUse::Kind::edit, site, path, true);
}

// By the first word that tells. A word that may be an option's value cannot make a command harmless.
std::string_view verb_in_words(const Invocation& call) {
  std::string_view found;
  for (const Operand& operand :
       std::span(call.operands()).first(std::min(call.operands().size(), k_max_telling_operands))) {
    // Paths, addresses and sentences are what it works on.
    if (operand.word.text.find_first_of("/. =") != std::string::npos) continue;
    const std::string_view verb = verb_in_name(operand.word.text);
    if (verb.empty() || (verb == "read" && operand.may_be_value)) continue;
    // `logs` and `deploy-key` may be what a later word acts on.
    const bool may_be_noun = is_listed("views", operand.word.text) ||
                             ((verb == "deploy" || verb == "publish") && operand.word.text.contains('-'));
    if (!may_be_noun) return verb;
    found = verb;
  }
  for (const Option& option : call.options()) {
    const std::string_view verb = option.spellings.starts_with("--") ? verb_in_name(option.spellings) : "";
    if (!verb.empty() && verb != "read") return verb;
    if (is_listed("reading_options", option.spellings)) found = "read";
  }
  return found;
}

// A tool that reaches other machines is harmless only in its reading forms.
void judge_remote_tool(const Invocation& call, const Site& site, Effect& effect) {
  const std::string_view verb = verb_in_words(call);
  if (verb == "read") {
    effect.reach = Reach::reads;
    effect.verb = verb;
  } else {
    make_grave_by_name(effect, verb == "work" ? "" : verb, site);
  }
}

// A tool for builds has a subcommand or two that the table lacks, and that does more.
void judge_local_tool(const Invocation& call, Effect& effect) {
  const std::string_view verb = verb_in_words(call);
  if (is_listed("grave_verbs", verb) || verb == "stop") effect.reach = Reach::opaque;
  if (std::ranges::any_of(call.operands(),
                          [](const Operand& each) { return is_listed("package_verbs", each.word.text); }))
    effect.verb = "upgrade";
}

}  // namespace

void use_file(Effect& effect, FileUse::Kind kind, const Site& site, const Word& path, bool recursive) {
  if (!path.text.empty()) effect.files.push_back({kind, resolved(site.folder, path), recursive});
}

void note_setting(const Word& setting, Site& site) {
  site.details.push_back({Detail::Kind::unread, setting});
  if (is_listed("redirecting_settings", base::ascii_lower(setting.text))) site.doubt = setting.text;
}

void make_grave(Effect& effect, std::string_view verb, const Site& site) {
  effect.reach = Reach::grave;
  effect.verb = verb;
  // A script's own `cd "$(dirname "$0")/.."` stays in its project.
  if ((verb.starts_with("publish") || verb.starts_with("deploy")) && !effect.shipment)
    effect.shipment = {.folder = site.folder.known || !site.origin.in_file ? site.folder : Word{"."},
                       .doubt = site.doubt};
}

void make_grave_by_name(Effect& effect, std::string_view verb, const Site& site) {
  make_grave(effect, verb, site);
  effect.verb_is_named = true;
}

void judge_by_name(const Invocation& call, const Site& site, Effect& effect) {
  std::string_view verb = call.is_known() ? "" : verb_in_name(base::cut(call.name(), ".").first);
  // `db reset` says more than either word.
  const Words operands = call.operand_words();
  if (verb.empty() && operands.size() > 1 && is_listed("says_delete", operands[0].text + " " + operands[1].text))
    verb = "delete";
  if (verb.empty()) verb = verb_in_words(call);
  if (is_listed("grave_verbs", verb) && !only_rehearses(call) && !call.has("--dry-run"))
    make_grave_by_name(effect, verb, site);
}

Effect describe(const Invocation& call, const Site& site) {
  const bool is_remote = call.reach() == "remote";
  Effect effect{.reach = is_remote ? Reach::reads : base::enum_named<Reach>(call.reach()).value(),
                .verb = call.is_known() ? std::string(call.entry().verb) : "",
                .name = call.name(),
                .text = site.shown.empty() ? quoted(call.words()) : site.shown,
                .origin = site.origin,
                .moves_refs = call.has_mode("@commits")};
  // `git branch` lists, and `git branch NAME` creates.
  if (call.has_mode("@names_new") && !call.operands().empty()) {
    apply_result("!works/create", effect);
    effect.moves_refs = true;
  }
  apply_options(call, site, effect);
  if (only_rehearses(call)) {
    effect.reach = Reach::reads;
    effect.moves_refs = false;
  } else if (is_remote && effect.reach == Reach::reads) {
    judge_remote_tool(call, site, effect);
  } else if (effect.reach == Reach::unrecognised || call.has_mode("@console")) {
    judge_by_name(call, site, effect);
  } else if (effect.reach == Reach::grave || (call.has_mode("@all_when_computed") && effect.reach == Reach::opaque &&
                                              !std::ranges::all_of(call.words(), &Word::known))) {
    make_grave(effect, std::string(effect.verb), site);
  } else if (effect.reach == Reach::works && effect.verb.empty() &&
             (call.entry().options.empty() || call.has_mode("@plugins"))) {
    judge_local_tool(call, effect);
  }
  if (!effect.files.empty() && effect.verb == "read") effect.verb.clear();
  if (effect.shipment && call.has_mode("@commits")) effect.shipment->doubt = effect.text;
  if (effect.reach != Reach::reads) add_edits(call, site, effect);
  add_operand_details(call, site, effect);
  for (const std::string_view word : call.is_known() ? call.entry().words : std::vector<std::string_view>())
    effect.details.push_back(meaning_of(word));
  effect.details.insert(effect.details.end(), site.details.begin(), site.details.end());
  mention_arguments(call, site, effect);
  return effect;
}

}  // namespace proofgate::shell
