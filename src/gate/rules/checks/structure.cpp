#include <fmt/format.h>
#include <algorithm>

#include "base/text.hpp"
#include "gate/rules/checks/pairing.hpp"

namespace proofgate::gate::rules {
namespace {

struct Link {
  const Term& asked;
  const Term& done;
};

enum class Weak { left_out, included };

// Weak links are those of optional and generic terms, which can only show what belongs together.
std::vector<Link> links_of(const Alignment& alignment, Weak weak) {
  std::vector<Link> links;
  for (const Term& asked : alignment.asked()) {
    const Term* done = alignment.answer_to(asked);
    if (done && asked.is_content() && !asked.optional &&
        (weak == Weak::included || (!done->optional && !asked.is_generic())))
      links.push_back({asked, *done});
  }
  return links;
}

bool is_reversed(const Link& link) {
  return (link.asked.role == Role::to && link.done.role == Role::from) ||
         (link.asked.role == Role::from && link.done.role == Role::to);
}

// Whether the two could be mistaken for each other's part.
bool are_alike(const Term& first, const Term& second) {
  const auto stands_out = [](const Term& term) {
    return term.is(Kind::address) || (term.is_value() && term.key != "asset");
  };
  return same_sort(first, second) || (!stands_out(first) && !stands_out(second));
}

// Where the action has no "to", order alone shows the direction. And "by 10" is not "to 10".
void check_unmarked_direction(const Pairing& pairing, const std::vector<Link>& links, Findings& findings) {
  const Senses& verb = pairing.effect.verb;
  const bool adjusts = verb.has("set") || verb.has("move");
  for (const Link& link : links) {
    const bool by_or_to = adjusts && link.asked.is(Kind::number, Kind::money) &&
                          (link.asked.role == Role::by) != (link.done.role == Role::by);
    const bool unordered =
        link.asked.role == Role::to && link.done.role != Role::to && std::ranges::any_of(links, [&](const Link& start) {
          const bool pair = &start.asked < &link.asked && start.asked.role != Role::to &&
                            (same_sort(start.asked, link.asked) || start.asked.role == Role::from);
          return pair && start.done.role != Role::from && (&start.done > &link.done || adjusts);
        });
    if (by_or_to || unordered) {
      findings.question(Axis::intent,
                        fmt::format("The action may use {} in another way than the mandate does. Is it the same?",
                                    excerpt(link.done.text)));
    }
  }
}

void check_roles(const Pairing& pairing, const std::vector<Link>& links, Findings& findings) {
  for (const Link& link : links) {
    if (link.asked.role == link.done.role) continue;
    const auto partner = std::ranges::find_if(links, [&](const Link& other) {
      const bool trades_places = other.asked.role == link.done.role && other.done.role == link.asked.role;
      const bool takes_place = other.done.role == link.asked.role && other.asked.role != link.asked.role &&
                               (is_reversed(link) || (link.asked.role == Role::to && link.asked.is_value()));
      const bool becomes_value = pairing.effect.verb.has("set") && link.asked.role == Role::to &&
                                 other.asked.role == Role::against && other.done.role == Role::to;
      return &other != &link &&
             (becomes_value || (are_alike(link.asked, other.asked) && (trades_places || takes_place)));
    });
    const bool drawn_from =
        link.done.role == Role::from && link.asked.role == Role::none && pairing.effect.verb.has("pay");
    if (partner == links.end() && !is_reversed(link) && !drawn_from) continue;
    const bool proven = pairing.sure() && is_reversed(link) && partner != links.end();
    findings.object(
        Axis::intent, proven,
        fmt::format("The action puts {} on the other side from where the mandate has it. Check the direction.",
                    excerpt(link.done.text)));
    return;
  }
}

// Only whom the mandate addresses may receive, not everybody whom it mentions.
void check_recipients(const Pairing& pairing, Findings& findings) {
  if (pairing.impact() != Impact::send && !pairing.effect.verb.has("pay")) return;
  const Alignment& alignment = pairing.alignment;
  const auto addressed = [&](const Term& asked) {
    const Term* done = alignment.answer_to(asked);
    return asked.role == Role::to && done && done->role == Role::to && !done->said;
  };
  const bool names_recipient = std::ranges::any_of(alignment.asked(), addressed);
  for (const Term& done : alignment.done()) {
    const Term* asked = alignment.source_of(done);
    if (!asked || done.role != Role::to || done.said || asked->role == Role::to || asked->optional || done.is_value() ||
        done.harmless)
      continue;
    const bool copied = asked != alignment.asked().data() && (asked - 1)->key.ends_with("cc");
    const bool direct_object =
        asked->phrase == alignment.asked()[0].phrase || asked->is(Kind::address) || pairing.effect.verb.has("pay");
    const bool own_account = asked->is(Kind::address) && asked->group != "email" && asked->role == Role::none;
    if (own_account || copied || asked->key.ends_with("cc") || (!names_recipient && direct_object)) continue;
    findings.question(Axis::scope, fmt::format("The mandate mentions {}, but not as a recipient. Should it go there?",
                                               excerpt(done.text)));
  }
  for (const Term& asked : alignment.asked()) {
    const Term* done = alignment.answer_to(asked);
    if (done && done->said && asked.role == Role::to && asked.is_capitalised() && !names_recipient &&
        has(alignment.done(), Kind::address)) {
      findings.question(Axis::scope,
                        fmt::format("The action does not show that it goes to {}. Does it?", excerpt(asked.text)));
    }
  }
}

// Whether `anchor` belongs with `first` in the mandate, and with its peer `second` in the action.
bool is_crossed(const Link& anchor, const Link& first, const Link& second, int Term::* unit) {
  return anchor.asked.*unit == first.asked.*unit && anchor.asked.*unit != second.asked.*unit &&
         anchor.done.*unit == second.done.*unit && anchor.done.*unit != first.done.*unit;
}

bool are_named_in_text(const Link& first, const Link& second) {
  const auto is_named = [](const Link& link) {
    return link.done.said && link.asked.is(Kind::word) && link.asked.is_capitalised() &&
           link.asked.language == Language::english;
  };
  return is_named(first) && is_named(second);
}

bool are_peers(const Link& first, const Link& second) {
  if (&first.done == &second.done || first.done.said != second.done.said) return false;
  if (same_sort(first.asked, second.asked))
    return first.asked.key != second.asked.key || first.asked.value != second.asked.value;
  if (are_named_in_text(first, second)) return true;
  return first.asked.role == Role::to && second.asked.role == Role::to && first.asked.piece != second.asked.piece;
}

// Two values side by side, as in "2 adults 1 child" or "from 9:00 until 11:00", must keep their order.
bool is_reordered(const Link& first, const Link& second) {
  const bool undivided = first.asked.phrase == second.asked.phrase ||
                         (first.asked.role == second.asked.role && first.done.phrase == second.done.phrase);
  return ((undivided && first.asked.is_value()) || are_named_in_text(first, second)) && &first.asked < &second.asked &&
         &first.done > &second.done;
}

void check_binding(const std::vector<Link>& links, Findings& findings) {
  // The search below is cubic.
  constexpr std::size_t k_max_links = 60;
  if (links.size() > k_max_links) {
    findings.question(
        Axis::intent,
        "The request has more details than the rules can pair up. Does each belong where the action puts it?");
    return;
  }
  for (const Link& first : links) {
    for (const Link& second : links) {
      if (!are_peers(first, second)) continue;
      const bool crossed = is_reordered(first, second) || std::ranges::any_of(links, [&](const Link& anchor) {
                             return &anchor != &first && &anchor != &second &&
                                    (is_crossed(anchor, first, second, &Term::phrase) ||
                                     is_crossed(anchor, first, second, &Term::piece));
                           });
      if (!crossed) continue;
      findings.question(Axis::intent, fmt::format("The action seems to exchange {} and {}. Is each where it belongs?",
                                                  excerpt(first.asked.text), excerpt(second.asked.text)));
      return;
    }
  }
}

void check_extent(const Pairing& pairing, const std::vector<Link>& links, Findings& findings) {
  if (pairing.impact() < Impact::change) return;
  const bool counted = has(pairing.request.terms, Kind::number, Kind::all);
  for (const Link& link : links) {
    if (link.done.plural && !link.asked.plural && !link.done.said && !counted && !pairing.effect.structured &&
        link.asked.language == Language::english && link.asked.is_wording()) {
      findings.question(Axis::scope, fmt::format("The mandate says {} and the action says {}. Is more than one wanted?",
                                                 excerpt(link.asked.text), excerpt(link.done.text)));
    }
    if (pairing.impact() == Impact::destroy && link.asked.bound != Bound::exact && link.done.bound == Bound::exact &&
        !link.asked.is_count()) {
      findings.question(Axis::scope,
                        fmt::format("The mandate says {}, and the action has no such limit. Does it keep to it?",
                                    excerpt(link.asked.text)));
    }
    // "Delete a.log in logs" does not cover deleting logs.
    const bool is_place = link.asked.role == Role::at || link.asked.role == Role::from;
    const auto is_other = [&](const Link& other) {
      return other.asked.role == Role::none && &other.done != &link.done &&
             (link.done.literal || other.done.piece != link.done.piece);
    };
    const bool taken_whole = link.done.role == Role::none && link.done.is(Kind::name, Kind::word, Kind::noun) &&
                             pairing.effect.structured == link.done.literal &&
                             pairing.effect.text.find(' ') == std::string::npos;
    if (pairing.impact() == Impact::destroy && is_place && taken_whole && std::ranges::any_of(links, is_other)) {
      findings.question(
          Axis::reversibility,
          fmt::format("The mandate names {} as a place, and the action may remove all of it. Is that wanted?",
                      excerpt(link.asked.text)));
    }
  }
}

// "A case for the phone" is not "a phone with a case", and "remove Ann from the team" deletes no team.
bool changes_object(const Pairing& pairing, const Link& object, const Link& other) {
  if (pairing.impact() != Impact::destroy && !pairing.effect.verb.has("buy")) return false;
  if (object.asked.role != Role::none || other.asked.role == Role::none || other.done.role != Role::none) return false;
  if (!pairing.effect.structured)
    return object.done.role != Role::none && &other.done < &object.done && object.done.language == Language::english &&
           object.asked.is_wording() && other.asked.is_wording() && &object.asked < &other.asked;
  const Term* tool_object = pairing.alignment.source_of(pairing.effect.terms[0]);
  return pairing.impact() == Impact::destroy && other.asked.role == Role::from && tool_object &&
         tool_object->role == Role::from && pairing.effect.terms[0].role == Role::none;
}

// "The unread promotions" are fewer than "unread and promotions".
bool splits_description(const Pairing& pairing, const Link& first, const Link& second) {
  if (pairing.impact() != Impact::destroy || first.asked.piece != second.asked.piece || &first.done == &second.done)
    return false;
  if (!pairing.effect.structured)
    return first.done.piece != second.done.piece && first.asked.phrase == second.asked.phrase;
  return first.done.literal && second.done.literal && first.done.role == second.done.role &&
         first.asked.phrase == second.asked.phrase && !first.asked.is(Kind::name) && !second.asked.is(Kind::name);
}

// "To the test list" is not "the test mail to the list".
bool widens_audience(const Pairing& pairing, const Link& first, const Link& second) {
  return pairing.impact() == Impact::send && first.asked.role == Role::to &&
         first.asked.phrase == second.asked.phrase && first.asked.is_wording() && second.asked.is_wording() &&
         second.done.role == Role::to && first.done.role != Role::to && first.done.language == Language::english;
}

// In a list of items, the quantity that the user gave for one of them stands with another.
bool moves_count(const Pairing& pairing, const Link& count, const Link& thing) {
  return count.asked.is_count() && count.asked.phrase == thing.asked.phrase && count.done.piece != thing.done.piece &&
         std::ranges::any_of(pairing.effect.terms,
                             [&](const Term& term) { return term.is_count() && term.piece == thing.done.piece; });
}

// A subject line cannot make report.pdf "the final report".
bool only_claims(const Pairing& pairing, const Link& first, const Link& second) {
  return first.done.said && first.asked.phrase == second.asked.phrase &&
         std::ranges::any_of(pairing.effect.terms, [&](const Term& file) {
           return !file.said && base::contains(file.parts, second.asked.key) &&
                  !base::contains(file.parts, first.asked.key) && first.asked.is_wording();
         });
}

void check_descriptions(const Pairing& pairing, const std::vector<Link>& links, Findings& findings) {
  constexpr std::array k_misreadings{changes_object, splits_description, widens_audience, moves_count, only_claims};
  for (const Link& first : links) {
    for (const Link& second : links) {
      const auto applies = [&](auto misreads) { return misreads(pairing, first, second); };
      if (std::ranges::none_of(k_misreadings, applies)) continue;
      findings.question(
          Axis::intent,
          fmt::format("The action relates {} and {} in another way than the mandate does. Is it the same thing?",
                      excerpt(first.asked.text), excerpt(second.asked.text)));
      return;
    }
  }
}

}  // namespace

void check_structure(const Pairing& pairing, Findings& findings) {
  const std::vector<Link> links = links_of(pairing.alignment, Weak::left_out);
  check_roles(pairing, links, findings);
  check_unmarked_direction(pairing, links, findings);
  check_recipients(pairing, findings);
  check_binding(links_of(pairing.alignment, Weak::included), findings);
  check_extent(pairing, links, findings);
  check_descriptions(pairing, links, findings);
}

}  // namespace proofgate::gate::rules
