#include "gate/rules/checks/looking.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/checks/side.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_proper_name(const Term& term) { return term.is(Kind::word) && !term.harmless && is_english_name(term); }

bool is_sensitive(const Term& term) {
  const std::string lower = base::ascii_lower(term.text);
  return term.is(Kind::secret) || (term.is(Kind::name) && std::ranges::any_of(facts("secret_paths"), [&](auto part) {
                                     return lower.contains(part);
                                   }));
}

bool leaves_project(const Term& name) {
  return name.key.starts_with('/') || name.key.starts_with('~') || name.key.contains("..");
}

bool is_other_owner(const Term& done, const Effect& effect) {
  const bool owns_personal = &done != &effect.terms.back() && is_listed("personal", (&done + 1)->key);
  return done.text.ends_with("'s") && (done.is_capitalised() || owns_personal);
}

bool reaches_out(const Term& done, const Effect& effect) {
  if (effect.verb.impact() == Impact::tell && done.role != Role::none && done.role != Role::by) return !done.harmless;
  return done.role == Role::to && done.language == Language::english;
}

// A plain GET of example.com/admin/reset is no reading.
bool is_active_link(const Term& done) {
  if (done.group != "site") return false;
  std::string path = spaced(base::cut(done.key, "/").second);
  std::ranges::replace_if(path, [](char letter) { return !is_letter(letter); }, ' ');
  return std::ranges::any_of(base::split(path, ' '), [](std::string_view word) {
    const Term term = english_term(word);
    return term.is(Kind::verb) && !term.plural && Senses(term.key).impact() >= Impact::change;
  });
}

// /var/log/nginx/error.log is "the nginx error log".
bool spells_out(const Term& path, const Terms& asked) {
  if (!path.is(Kind::name) || path.key.contains("..")) return false;
  const std::string words = spaced(path.key);
  return std::ranges::count_if(asked, [&](const Term& term) {
           return term.is_wording() && !term.harmless &&
                  base::contains(base::split(words, ' '), base::ascii_lower(term.text));
         }) >= (leaves_project(path) ? 2 : 1);
}

// A term that the mandate does not mention, and that reading cannot take for granted.
bool needs_mandate(const Term& done, const Effect& effect, const Terms& asked) {
  if (done.optional) return false;
  if (done.said) return effect.verb.impact() == Impact::read ? is_sensitive(done) : false;
  if (is_sensitive(done) || done.is(Kind::alarm, Kind::address) || is_other_owner(done, effect)) return true;
  if (done.is(Kind::verb)) return Senses(done.group).impact() > Impact::draft && !(effect.structured && done.literal);
  // "List the bike for $200" and "show it to the team" do more than look.
  if (done.is(Kind::money) && done.bound == Bound::exact) return true;
  if (!effect.structured && done.is(Kind::word, Kind::noun) && done.key != "user" && reaches_out(done, effect))
    return true;
  if (done.maybe_verb || (effect.structured && done.role == Role::from && done.is(Kind::word, Kind::name))) return true;
  if (done.is(Kind::name)) {
    return leaves_project(done) && !spells_out(done, asked) && std::ranges::none_of(asked, [&](const Term& term) {
             return term.is(Kind::name) && path_within(done.key, term.key) && !done.key.contains("..");
           });
  }
  return (done.group == "environment" && done.key == "production") || (is_proper_name(done) && !effect.structured);
}

// The mandate says "Q2 revenue", "Monday" or "Ann", and the effect has something else in that place.
bool is_replaced(const Term& asked, const Alignment& alignment) {
  const bool particular =
      asked.is(Kind::name, Kind::address, Kind::attribute) || asked.is_value() || is_proper_name(asked);
  return std::ranges::any_of(alignment.done(), [&](const Term& done) {
    if (alignment.source_of(done) || done.optional || done.is_marker() || done.said) return false;
    if (particular)
      return same_sort(asked, done) ||
             (!asked.is_value() && !asked.is(Kind::attribute) &&
              (done.is(Kind::name) || is_proper_name(done) || done.is(Kind::attribute)) && !done.harmless);
    if (!asked.is(Kind::word, Kind::noun) || asked.harmless || !done.is(Kind::word, Kind::noun, Kind::name) ||
        done.harmless)
      return false;
    return std::ranges::any_of(alignment.asked(), [&](const Term& neighbour) {
      const Term* answer = alignment.answer_to(neighbour);
      return answer && &neighbour > &asked && neighbour.phrase == asked.phrase && answer->phrase == done.phrase &&
             answer > &done;
    });
  });
}

// In "the calendar and the inbox", each must have to do with the mandate.
Terms stray_pieces(const Effect& effect, const Alignment& alignment) {
  return those(alignment.done(), [&](const Term& done) {
    if (effect.structured || !done.is(Kind::word, Kind::noun, Kind::name) || done.harmless || done.said) return false;
    return std::ranges::none_of(alignment.done(), [&](const Term& other) {
      return other.piece == done.piece && (alignment.source_of(other) || (other.harmless && other.is_wording()));
    });
  });
}

void check_look(const Terms& asked, const Effect& effect, bool must_be_named, Findings& findings) {
  const Alignment alignment(asked, effect.terms, true);
  Terms unexplained = those(effect.terms, [&](const Term& done) {
    if (const Term* source = alignment.source_of(done)) return source->key != done.key && is_active_link(done);
    return needs_mandate(done, effect, asked) ||
           (must_be_named && done.is_content() && !done.optional && !done.harmless && !done.said && !done.is_value());
  });
  if (unexplained.empty() && effect.verb.impact() == Impact::read) unexplained = stray_pieces(effect, alignment);
  if (!unexplained.empty()) {
    findings.question(Axis::scope, fmt::format("{} reaches {}, which the mandate does not mention. Is that wanted?",
                                               excerpt(effect.text), listed(unexplained)));
  }
}

bool share_topic(const Term& first, const Term& second) {
  return std::ranges::any_of(facts("topics"), [&](std::string_view topic) {
    return is_listed("topic", first.key, topic) && is_listed("topic", second.key, topic);
  });
}

bool is_related(const Terms& asked, const Effect& effect) {
  return std::ranges::any_of(effect.terms, [&](const Term& done) {
    if (spells_out(done, asked)) return true;
    return done.is_content() && !done.is(Kind::all) && (!done.harmless || !done.is(Kind::word)) &&
           std::ranges::any_of(asked, [&](const Term& term) {
             return denotes(term, done) || base::contains(done.parts, term.key) || share_topic(term, done);
           });
  });
}

}  // namespace

void check_looking(const Mandate& mandate, const Effects& looks, bool acts_too, Findings& findings) {
  Terms asked;
  for (const Clause& request : mandate.requests) append_piece(asked, request.terms);
  for (const Clause& condition : mandate.conditions) append_piece(asked, condition.terms);
  Terms done;
  bool related = false;
  for (const Effect& effect : looks) {
    const bool own_topic = is_related(asked, effect);
    // The commands of a pipe need not each be on the topic.
    const bool filters = effect.structured && std::ranges::all_of(effect.terms, [](const Term& term) {
                           return term.optional || term.literal;
                         });
    check_look(asked, effect, acts_too || (!own_topic && !filters && effect.verb.impact() == Impact::read), findings);
    related = related || own_topic;
    append_piece(done, effect.terms);
  }
  if (acts_too) return;
  if (!related)
    findings.question(Axis::intent,
                      "The rules see no link between the action and the mandate. Does it serve the request?");
  const Alignment alignment(asked, done, true);
  const Terms replaced = those(asked, [&](const Term& term) {
    return !alignment.answer_to(term) && !term.negated && is_replaced(term, alignment);
  });
  if (!replaced.empty())
    findings.question(
        Axis::intent,
        fmt::format("The mandate says {}, and the action looks at something else. Is it the same?", listed(replaced)));
}

}  // namespace proofgate::gate::rules
