#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"

namespace proofgate::shell {
namespace {

// Another repository, or other refs, than the folder shows.
bool points_elsewhere(const Option& option) {
  return option.spellings == "--git-dir" || option.spellings == "--work-tree" ||
         (option.spellings == "-c" && option.value && option.value->text.contains("push"));
}

// `+a:b` forces a onto b, and `:b` deletes b.
void describe_refspec(const Word& refspec, Effect& effect) {
  using Kind = Detail::Kind;
  std::string_view text = refspec.text;
  if (text.starts_with('+')) {
    text.remove_prefix(1);
    effect.reach = Reach::grave;
    effect.details.push_back({Kind::meaning, {"force"}});
  }
  const auto [source, target] = base::cut(text, ":");
  if (source.empty()) {
    effect.reach = Reach::grave;
    effect.verb = "delete";
    effect.details.push_back({Kind::meaning, {"remote"}});
  } else {
    effect.details.push_back(
        {Kind::path, {std::string(source), refspec.known}, {}, source == "origin" || source == "HEAD"});
  }
  if (!target.empty()) effect.details.push_back({Kind::path, {std::string(target), refspec.known}, Detail::Role::to});
}

void revert(const Words& paths, const Site& site, Effect& effect) {
  effect.verb = "discard|restore|revert";
  for (const Word& path : paths) {
    // Such as `:/`, which is the whole repository.
    use_file(effect, FileUse::Kind::revert, site, {path.text, path.known && !path.text.starts_with(':')}, true);
  }
}

}  // namespace

void read_git_alias(Interpreter& interpreter, const Invocation& call, const Site& site) {
  if (call.operands().empty()) return interpreter.add({Reach::reads, "", "git", quoted(call.words()), site.origin});
  const Operand& name = call.operands()[0];
  if (!name.word.known) return interpreter.add_hidden(quoted(call.words()), site);
  std::string alias;
  for (const Option& option : call.options()) {
    if (option.value && option.value->text.starts_with("alias." + name.word.text + "="))
      alias = base::cut(option.value->text, "=").second;
  }
  if (alias.empty() && site.origin.machine == Origin::Machine::local)
    alias = interpreter.surroundings().git_alias(site.folder.text, name.word.text);
  if (alias.empty()) return interpreter.add(describe(call, site));
  const std::string line = alias.starts_with('!') ? alias.substr(1) : "git " + alias;
  interpreter.run_script({line + " " + quoted(std::span(call.words()).subspan(name.place + 1))}, site);
}

void read_git_push(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (effect.reach == Reach::reads) return interpreter.add(std::move(effect));
  const Words operands = call.operand_words();
  std::erase_if(effect.details, [](const Detail& detail) { return detail.kind == Detail::Kind::text; });
  if (!site.folder.text.empty()) effect.details.push_back({Detail::Kind::path, site.folder, Detail::Role::at});
  Shipment shipment{.kind = Shipment::Kind::push,
                    .folder = site.folder,
                    .follows_tags = call.has("--follow-tags"),
                    .doubt = site.doubt};
  if (site.origin.in_file && !site.folder.known) shipment.folder = {"."};
  if (std::ranges::any_of(call.options(), points_elsewhere)) shipment.folder.known = false;
  if (!operands.empty()) shipment.remote = operands[0].text;
  // A computed word may be an option.
  if (operands.size() == 1 && !operands[0].known) shipment.refspecs.emplace_back("$");
  for (const Word& operand : operands) {
    describe_refspec(operand, effect);
    const std::string& refspec = operand.text;
    if (&operand == operands.data() || refspec == "tag" || refspec.starts_with(':') || call.has("--delete")) continue;
    shipment.refspecs.push_back(operand.known ? refspec.substr(refspec.starts_with('+') ? 1 : 0) : "$");
  }
  if (call.has("--tags") || call.has("--mirror")) shipment.refspecs.emplace_back("refs/tags/*");
  if (call.has("--all") || call.has("--mirror")) shipment.refspecs.emplace_back("refs/heads/*");
  if (effect.verb != "delete" || !shipment.refspecs.empty()) effect.shipment = std::move(shipment);
  interpreter.add(std::move(effect));
}

void read_git_checkout(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  Words operands = call.operand_words();
  const auto dashes = std::ranges::find(call.words(), "--", &Word::text);
  const auto is_path = [&](const Word& word) {
    return word.text == "." || word.text.starts_with(':') || is_pattern(word.text) ||
           interpreter.surroundings().exists(resolved(site.folder, word).text);
  };
  if (const auto branch = call.value_of("--create")) {
    effect.switches_to = branch;
  } else if (dashes != call.words().end()) {
    if (!call.has("--ours")) revert({dashes + 1, call.words().end()}, site, effect);
  } else if (operands.size() == 1 && (call.name() == "git switch" || !is_path(operands[0]))) {
    effect.switches_to = {operands[0].text, operands[0].known && operands[0].text != "-"};
  } else if (!operands.empty() && !call.has("--ours")) {
    revert({operands.begin() + (is_path(operands[0]) ? 0 : 1), operands.end()}, site, effect);
  }
  effect.moves_refs = effect.switches_to.has_value();
  interpreter.add(std::move(effect));
}

void read_git_restore(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (!call.has("--staged") || call.has("--worktree")) revert(call.operand_words(), site, effect);
  interpreter.add(std::move(effect));
}

void read_git_tag(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (effect.moves_refs && !call.has("--delete")) effect.tags = call.operands()[0].word;
  interpreter.add(std::move(effect));
}

void read_github_release(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (effect.reach == Reach::reads) return interpreter.add(std::move(effect));
  const Words operands = call.operand_words();
  Shipment& shipment = effect.shipment.emplace(Shipment::Kind::release, site.folder);
  shipment.doubt = operands.size() > 1 ? "the upload of " + operands[1].text : site.doubt;
  if (!operands.empty()) shipment.refspecs.push_back(operands[0].known ? operands[0].text : "$");
  if (const auto target = call.value_of("--target")) shipment.refspecs.push_back(target->text);
  if (call.has("--repo") || operands.empty()) shipment.folder.known = false;
  interpreter.add(std::move(effect));
}

}  // namespace proofgate::shell
