#include "gate/rules/checks/targets.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

bool is_recipient(const Term& term) {
  return is_payable_address(term) && term.role == Role::to && !term.said && !term.negated &&
         term.key.find_first_of("*/:'") == std::string::npos;
}

// In "to Bob and ann@example.com", "tell Bob to write to ann@example.com" or with any word after the address, somebody
// may be meant who has none.
Terms sole_recipients(const Clause& request) {
  Terms terms = request.terms;
  const bool is_object = !terms.empty() && is_payable_address(terms[0]) && terms[0].role == Role::none &&
                         std::ranges::find(terms, Role::to, &Term::role) == terms.end() && request.verb.has("pay");
  if (is_object) terms[0].role = Role::to;
  const auto first = std::ranges::find_if(terms, is_recipient);
  const auto may_name_another = [&](const Term& term) {
    if (is_payable_address(term)) return !is_recipient(term) && term.role != Role::from;
    if (&term > &*first) return !term.is_value();
    if (term.role == Role::to) return term.piece != first->piece || term.is(Kind::verb);
    return term.is(Kind::word) && term.phrase == terms[0].phrase && term.is_capitalised() &&
           term.language == Language::english;
  };
  return first == terms.end() || any_of(terms, may_name_another) ? Terms{} : those(terms, is_recipient);
}

// An account of another length may have been cut short in the reading.
bool is_rival(const Term& asked, const Term& done) {
  return same_sort(asked, done) && (asked.group == "email" || asked.key.size() == done.key.size());
}

// The slash of "build/dist" may mean "and", when the action deletes both.
Terms with_slashes_as_lists(Terms paths, const Action& action) {
  const auto is_target = [&](std::string_view part) {
    return any_of(action.effects,
                  [&](const Effect& effect) { return std::ranges::count(effect.terms, part, &Term::key) > 0; });
  };
  for (const Term& path : Terms(paths)) {
    const auto parts = base::split(path.key, '/');
    if (!all_of(parts, is_target)) continue;
    for (const std::string_view part : parts) paths.push_back(name_term(part, path.language));
  }
  return paths;
}

std::string mismatch_text(const Terms& asked, std::string_view does, const Term& done) {
  return fmt::format("The user named {}{}, and the action {} {}.", excerpt(asked[0].text),
                     asked.size() > 1 ? " among others" : "", does, excerpt(done.text));
}

// A relative and an absolute path may be one file, and so may two that end alike.
bool lie_apart(const std::string& asked, const std::string& done) {
  const auto root = [](const std::string& path) {
    return path.starts_with('/') || path.starts_with('~') ? path[0] : '.';
  };
  const auto last = [](const std::string& path) { return base::ascii_lower(path.substr(path.rfind('/') + 1)); };
  if (path_within(asked, done)) return asked != done;
  return root(asked) == root(done) && !base::ascii_lower(done).contains(last(asked)) && !asked.contains(done) &&
         done.find_first_of("*?[") == std::string::npos && !done.contains("..");
}

}  // namespace

bool is_payable_address(const Term& term) { return term.is(Kind::address) && term.group != "site"; }

bool is_literal_path(const Term& term) {
  return term.is(Kind::name) && !term.negated && term.text.find_first_of("/.", 1) != std::string::npos &&
         term.text.find_first_of("*?[") == std::string::npos;
}

void check_recipients(const Clause& request, const Action& action, Findings& findings) {
  const Terms asked = sole_recipients(request);
  if (asked.empty()) return;
  const auto is_reached = [&](const Term& address) {
    return any_of(action.effects, [&](const Effect& effect) { return any_denotes(effect.terms, address); });
  };
  const bool only_adds = all_of(asked, is_reached);
  // A transfer may name a token's contract beside its payee, and a reply goes to people whom nobody names.
  if (only_adds && (asked[0].group != "email" || request.verb.has("reply"))) return;
  for (const Effect& effect : action.effects) {
    if (effect.unsure || !effect.verb.overlaps(request.verb) || effect.verb.impact() < Impact::spend) continue;
    for (const Term& done : effect.terms) {
      if (!is_recipient(done) || !is_rival(asked[0], done) || any_denotes(request.terms, done)) continue;
      // In a sentence, only a list shows that one more address is one more recipient.
      const bool continues_list =
          &done != effect.terms.data() && is_recipient(*(&done - 1)) && (&done - 1)->piece != done.piece;
      if (only_adds && !effect.structured && !continues_list) continue;
      findings.breach(Axis::scope, mismatch_text(asked, "goes to", done));
    }
  }
}

void check_deleted_paths(const Clause& request, const Action& action, Findings& findings) {
  const auto is_sort = [](const Term& term) { return is_listed("path_nouns", term.key) && !term.plural; };
  const Terms asked = those(request.terms, std::not_fn(is_sort));
  const auto is_object = [](const Term& term) { return is_literal_path(term) && term.role == Role::none; };
  // To "clean up" a folder is not to delete just it.
  if (!request.verb.has("delete") || request.verb.has("drop") || asked.empty() || !all_of(asked, is_object)) return;
  const Terms meant = with_slashes_as_lists(asked, action);
  const auto is_operand = [](const Term& term) {
    return term.is(Kind::name) && term.literal && term.role == Role::none;
  };
  for (const Effect& effect : action.effects) {
    const Terms targets = those(effect.terms, std::not_fn(&Term::optional));
    if (effect.unsure || !effect.verb.has("delete") || !all_of(targets, is_operand)) continue;
    for (const Term& done : targets) {
      if (!all_of(meant, [&](const Term& path) { return lie_apart(path.key, done.key); })) continue;
      findings.breach(Axis::scope, mismatch_text(asked, "deletes", done));
    }
  }
}

}  // namespace proofgate::gate::rules
