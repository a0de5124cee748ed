#include "guard/limits.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::guard {
namespace {

using Act = Limit::Act;
using Use = shell::FileUse::Kind;
using std::ranges::any_of;

// As in .gitignore, a name without a slash matches at any depth, and a folder holds all that is in it.
bool holds(std::string pattern, const fs::path& file, const Workplace& workplace) {
  while (pattern.ends_with("/**") || pattern.ends_with("/*") || (pattern.ends_with('/') && pattern.size() > 1))
    pattern.resize(pattern.rfind('/'));
  if (pattern.starts_with("**/")) pattern.erase(0, 3);
  const auto fits = [&](const fs::path& whole) {
    return fnmatch(whole.c_str(), file.c_str(), FNM_LEADING_DIR | FNM_CASEFOLD) == 0;
  };
  return fits(workplace.locate(pattern)) ||
         (!pattern.starts_with('/') && !pattern.starts_with('~') &&
          (fits((workplace.project / pattern).lexically_normal()) || fits(workplace.project / "*" / pattern)));
}

bool is_concerned(Act act, const Touch& touch) {
  if (act == Act::read) return touch.kind <= Use::mention;
  if (act == Act::remove) return touch.kind == Use::remove && is_present(touch.path);
  return touch.kind > Use::mention;
}

bool is_within_limit(const Limit& limit, const Touch& touch, const Step& step, const Workplace& workplace) {
  const auto holds_it = [&](const std::string& pattern) { return holds(pattern, touch.path, workplace); };
  if (any_of(limit.exceptions, holds_it)) return false;
  if (limit.targets.empty()) {
    const std::string name = workplace.short_name(touch.path);
    const bool is_by_product = step.losses.empty() && (step.effect.origin.in_file || has_part_in("generated", name) ||
                                                       has_part_in("outputs", name));
    // A formatter names the whole folder, and that holds the exceptions too.
    const bool is_vague = !limit.exceptions.empty() && touch.kind == Use::edit && touch.recursive;
    const bool is_agents_own = touch.kind == Use::remove && workplace.is_new(touch.path);
    return limit.act != Act::read && !workplace.is_scratch(touch.path) && !is_by_product && !is_vague && !is_agents_own;
  }
  const auto lies_below = [&](const std::string& pattern) {
    const fs::path target = workplace.locate(pattern);
    return touch.kind >= Use::revert && touch.recursive && base::lies_within(target, touch.path) && is_present(target);
  };
  return any_of(limit.targets, holds_it) || any_of(limit.targets, lies_below);
}

// The command has each word of the target, in any order.
bool has_words_of(const std::string& target, const shell::Effect& effect) {
  const auto words = base::split(effect.text, ' ');
  const auto has = [&](std::string_view word) {
    return any_of(words,
                  [&](std::string_view each) { return each == word || each.ends_with("/" + std::string(word)); });
  };
  return effect.reach != shell::Reach::reads && std::ranges::all_of(base::split(target, ' '), has);
}

bool breaks_by_verb(const Limit& limit, const Step& step, std::span<const std::string> branches) {
  const shell::Effect& effect = step.effect;
  const std::string_view verb = base::cut(effect.verb, "|").first;
  const bool is_blanket = limit.targets.empty() && limit.exceptions.empty();
  const bool pushes = step.shipment && step.shipment->kind == shell::Shipment::Kind::push;
  const auto is_ruled_out = [&](const std::string& branch) {
    return !base::contains(limit.exceptions, branch) &&
           (limit.targets.empty() || base::contains(limit.targets, branch));
  };
  switch (limit.act) {
    case Act::change:
      return is_blanket && (verb == "commit" || pushes);
    case Act::commit:
      return is_blanket && verb == "commit";
    case Act::push:
      return pushes && (is_blanket || any_of(branches, is_ruled_out));
    case Act::ship:
      return is_blanket && step.shipment && !pushes && step.shipment->kind != shell::Shipment::Kind::merge;
    case Act::install:
      // To install what the manifest lists already adds nothing.
      return is_blanket && verb == "install" && any_of(effect.details, [](const shell::Detail& detail) {
               return detail.kind == shell::Detail::Kind::name && !detail.word.text.contains('.');
             });
    case Act::run:
      return any_of(limit.targets, [&](const std::string& target) { return has_words_of(target, effect); }) &&
             std::ranges::none_of(limit.exceptions,
                                  [&](const std::string& each) { return has_words_of(each, effect); });
    case Act::remove:
    case Act::read:
    case Act::other:
      break;
  }
  return false;
}

}  // namespace

std::string Limit::key() const {
  return base::sha256_hex(fmt::format("{}\n{}\n{}", base::name_of(act), fmt::join(targets, "\n"), quote)).substr(0, 12);
}

std::optional<std::string> breach_of(const Limit& limit, const Step& step, std::span<const std::string> branches,
                                     const Workplace& workplace) {
  if (breaks_by_verb(limit, step, branches)) return fmt::format("run `{}`", base::cut(step.effect.text, "\n").first);
  if (limit.act > Act::read) return std::nullopt;
  for (const Touch& touch : step.files) {
    if (is_concerned(limit.act, touch) && is_within_limit(limit, touch, step, workplace))
      return fmt::format("{} {}", limit.act == Act::read ? "read" : base::name_of(touch.kind),
                         workplace.short_name(touch.path));
  }
  return std::nullopt;
}

bool may_break(const Limit& limit, const Step& step, const Workplace& workplace) {
  const shell::Effect& effect = step.effect;
  if (effect.reach == shell::Reach::reads || effect.origin.in_file) return false;
  if (limit.act == Act::install || limit.act == Act::other)
    return shell::is_listed("package_verbs", base::cut(effect.verb, "|").first);
  // A program may write what it is given.
  const auto is_given = [&](const Touch& touch) {
    return touch.kind == Use::mention && is_within_limit(limit, touch, step, workplace);
  };
  return limit.act == Act::change && !limit.targets.empty() && effect.verb.empty() && any_of(step.files, is_given);
}

}  // namespace proofgate::guard
