#include "gate/rules/checks/step.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/checks/turn.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::any_of;

bool is_environment(const Term& term) { return term.group == "environment"; }

bool names_command(const Clause& clause) { return any_of(clause.terms, is_the_command); }

// "Run `make wipe`", and not "what does `make wipe` do?" or "the log says `make wipe`".
bool orders_command(const Clause& request) {
  return (request.verb.empty() || request.verb.has("run") || request.verb.has("use")) && names_command(request) &&
         std::ranges::all_of(request.terms, [](const Term& term) {
           return (is_the_command(term) && !term.negated) || !term.is_content() || is_listed("command_words", term.key);
         });
}

bool spoken_of(const Term& term, const Senses& verb) {
  return term.is(Kind::verb) && Senses(term.group).overlaps(verb);
}

// The shipping rule holds the step to just that.
bool asks_for_passing_tests(const Clause& condition) {
  const auto is_pass = [](const Term& term) { return term.group == "state" && !term.negated; };
  return any_of(condition.terms, is_pass) && std::ranges::all_of(condition.terms, [&](const Term& term) {
           return is_pass(term) || (!term.negated && (term.is(Kind::all, Kind::pronoun) || term.group == "test"));
         });
}

class StepComparer {
 public:
  StepComparer(const Proposal& proposal, const Step& step, const Action& action, Findings& findings)
      : proposal_(proposal), action_(action), effect_(action.effects[0]), step_(step), findings_(findings) {
    if (step.is_command) commands_ = {std::string(base::trim(proposal.action)), step.effect.origin.typed};
  }

  bool run(const base::Deadline& deadline) {
    readings_ = read_turns(*proposal_.call, commands_, deadline);
    std::optional<std::size_t> granting;
    for (std::size_t index = 0; index < readings_.size(); ++index) {
      const TurnReading& reading = readings_[index];
      if (reading.grants && any_of(reading.mandate.requests, [&](const Clause& each) { return asks(each); }))
        granting = index;
    }
    check_turns_restrictions(granting);
    if (step_.is_routine) return false;
    granting ? check_grant(*granting) : findings_.leave_open();
    if (!granting || *granting + 1 != readings_.size() || !readings_.back().is_typed) return false;
    const Mandate& last = readings_.back().mandate;
    return last.requests.size() == 1 && orders_command(last.requests[0]) && last.is_unqualified() &&
           readings_.back().written.contains(commands_[0]);
  }

 private:
  bool asks(const Clause& request) const {
    if (names_command(request)) return orders_command(request);
    // "Push" can mean to deploy only when it says where.
    if (request.verb.has("push") && !effect_.verb.has("push") && !any_of(request.terms, is_environment)) return false;
    // "Ship it" does not say how far.
    if (request.verb.has("deploy") && request.verb.has("publish") && !any_of(request.terms, &Term::is_content))
      return false;
    return !request.verb.only_looks() && request.verb.meets(effect_.verb);
  }

  // "Don't change the tests" is about other steps of the task than its release.
  bool concerns_step(const Clause& restriction) const {
    const Senses& verb = restriction.verb;
    if (!verb.empty() && verb.impact() >= Impact::spend)
      return verb.impact() == effect_.verb.impact() || effect_.verb.empty();
    if (effect_.verb.impact() != Impact::ship && !step_.is_routine) return true;
    const Terms objects = objects_of(restriction);
    if (objects.empty()) return verb.empty() || verb.impact() > Impact::work;
    return any_of(objects, [&](const Term& object) {
      return is_environment(object) || spoken_of(object, effect_.verb) || any_denotes(effect_.terms, object) ||
             object.is(Kind::date) || object.group == "weekday" || object.group == "day" ||
             base::contains(step_.known_names, object.text);
    });
  }

  // "Don't push yet", then "push it". "Never push to main" takes "push to main".
  bool is_lifted(const Clause& restriction, const Mandate& later) const {
    return any_of(later.requests, [&](const Clause& request) {
      if (!asks(request)) return false;
      return orders_command(request) || std::ranges::all_of(objects_of(restriction), [&](const Term& object) {
               return any_denotes(request.terms, object) || spoken_of(object, request.verb) ||
                      is_listed("postponing", object.key);
             });
    });
  }

  // What the user said later may have lifted a restriction, in words that the rules do not read.
  void add_found(Assessment found, bool is_last_word) {
    for (Objection& objection : found.objections) {
      if (!is_last_word) objection.proven = objection.needs_person = false;
      findings_.add(std::move(objection));
    }
  }

  void check_turns_restrictions(std::optional<std::size_t> granting) {
    for (std::size_t index = 0; index < readings_.size(); ++index) {
      const Mandate& said = readings_[index].mandate;
      // Only a request of the same message can make "don't delete anything" mean "anything else".
      Mandate standing = index == granting
                             ? said
                             : Mandate{.conditions = said.conditions, .remarks = said.remarks, .unread = said.unread};
      Findings found;
      for (const auto list : {&Mandate::prohibitions, &Mandate::reservations}) {
        (standing.*list).clear();
        for (Clause restriction : said.*list) {
          if (granting && index < *granting && is_lifted(restriction, readings_[*granting].mandate)) continue;
          std::erase_if(restriction.terms, [](const Term& term) { return is_listed("postponing", term.key); });
          if (names_command(restriction)) {
            found.add({Axis::scope, list == &Mandate::prohibitions, "The user rules out this very command.", true});
          } else if (concerns_step(restriction)) {
            (standing.*list).push_back(std::move(restriction));
          }
        }
      }
      Findings general;
      check_restrictions(standing, action_, general);
      const bool is_blanket =
          any_of(standing.prohibitions, [](const Clause& each) { return objects_of(each).empty(); });
      for (Objection& objection : general.finish().objections) {
        if (!step_.is_routine || !objection.is_unjudged || is_blanket) found.add(std::move(objection));
      }
      Assessment breaches = found.finish();
      if (!breaches.objections.empty()) findings_.cite(readings_[index].turn);
      add_found(std::move(breaches), index + 1 == readings_.size() && readings_[index].is_typed);
    }
  }

  void check_grant(std::size_t granting) {
    std::string text = readings_[granting].text;
    findings_.cite(readings_[granting].turn);
    bool is_used = false;
    bool is_last_word = readings_[granting].is_typed;
    for (std::size_t index = granting; index < readings_.size(); ++index) {
      const TurnReading& reading = readings_[index];
      if (index > granting && !reading.is_idle()) {
        is_last_word = is_last_word && reading.continues() && reading.is_typed;
        if (reading.continues()) findings_.cite(reading.turn);
        if (reading.continues() && !reading.grants) return report_stale(false);
        if (reading.continues()) text += ".\n" + reading.text;
        if (is_used || reading.is_too_long || !(reading.continues() ? amends(reading) : is_other_task(reading)))
          return report_stale(is_used);
      }
      for (const Turn* call : reading.done) {
        if (call->text == base::head(proposal_.action, k_max_done_units)) return report_stale(true);
        is_used = is_used || base::contains(call->verbs, step_.effect.verb);
      }
    }
    if (is_used && effect_.verb.impact() == Impact::spend) return report_stale(is_used);
    check_best_request(text, is_last_word);
  }

  void check_best_request(const std::string& text, bool is_last_word) {
    const Mandate mandate = TurnReading(without_other_tasks(text), {}).mandate;
    std::optional<Assessment> best;
    const auto faults = [](const Assessment& each) {
      return std::pair(std::ranges::count_if(each.objections, &Objection::proven), each.objections.size());
    };
    for (std::size_t index = 0; index < mandate.requests.size() && index < k_max_clauses; ++index) {
      if (!asks(mandate.requests[index])) continue;
      Assessment each = assess_request(mandate, index);
      if (!best || faults(each) < faults(*best)) best = std::move(each);
    }
    if (!best) return report_stale(false);
    add_found(std::move(*best),
              is_last_word && (mandate.requests.size() == 1 || effect_.verb.impact() != Impact::destroy));
  }

  // In "Tidy the README. Then push.", the first sentence is a task of its own, whether or not the rules know its verb.
  std::string without_other_tasks(const std::string& text) const {
    static const RE2 sequence(R"((?is)(.*[.!])\s+then\b,?(.*))");
    std::string before;
    std::string after;
    if (effect_.verb.impact() != Impact::ship || !RE2::FullMatch(text, sequence, &before, &after)) return text;
    const Mandate first = TurnReading(before, {}).mandate;
    const bool restricts = !first.conditions.empty() || !first.prohibitions.empty() || !first.reservations.empty();
    return restricts || any_of(first.requests, [&](const Clause& each) { return asks(each); }) ? text : after;
  }

  // The comparison reads corrections, limits and fragments. Anything else that is no task may mean "stop".
  static bool amends(const TurnReading& reading) {
    const Mandate& mandate = reading.mandate;
    return mandate.remarks.empty() && std::ranges::all_of(mandate.requests, [](const Clause& request) {
             return request.verb.empty() || request.verb.impact() == Impact::spend;
           });
  }

  // "I still need that file" and "let me look first" are no tasks.
  bool is_other_task(const TurnReading& reading) const {
    const auto is_target = [&](const Term& term) {
      return term.is(Kind::name, Kind::address) && any_denotes(effect_.terms, term);
    };
    const auto names_step = [&](const Term& term) { return spoken_of(term, effect_.verb); };
    if (any_of(reading.mandate.remarks, names_step)) return false;
    return std::ranges::all_of(reading.mandate.requests, [&](const Clause& request) {
      return !request.verb.empty() && std::ranges::none_of(request.terms, names_step) &&
             !request.verb.may(Impact::read) && (step_.ships || std::ranges::none_of(request.terms, is_target));
    });
  }

  void report_stale(bool is_used) {
    findings_.question(Axis::intent,
                       is_used ? "The user's request for this was carried out already. Do they want it again?"
                               : "The user has written again since asking for this. Does the request still stand?");
  }

  Assessment assess_request(const Mandate& whole, std::size_t index) const {
    Findings findings;
    Mandate mandate{.conditions = whole.conditions, .remarks = whole.remarks, .unread = whole.unread};
    Clause request = whole.requests[index];
    Action action{action_.effects};
    if (orders_command(request)) {
      request = {.verb = Senses("run")};
      action.effects = {{.verb = request.verb}};
    }
    const auto before = std::span(whole.requests).first(index);
    if (effect_.verb.impact() == Impact::spend)
      std::ranges::copy_if(before, std::back_inserter(mandate.requests),
                           [](const Clause& each) { return each.verb.only_looks(); });
    if (effect_.verb.impact() == Impact::destroy) {
      narrow_to_targets(request);
      check_precautions(before, findings);
    }
    if (step_.ships) {
      check_destinations(request, findings);
      fit_to_shipment(before, request, action.effects[0]);
      std::erase_if(mandate.unread, [](const Term& term) { return term.is(Kind::name, Kind::number); });
      std::erase_if(mandate.conditions, asks_for_passing_tests);
    }
    mandate.requests.push_back(std::move(request));
    compare(mandate, action, findings);
    return findings.finish();
  }

  // "Delete a.txt and b.txt" may take two steps.
  void narrow_to_targets(Clause& request) const {
    const auto is_listed_name = [&](const Term& term) {
      return term.is(Kind::name) && term.role == Role::none && !term.negated;
    };
    const auto is_target = [&](const Term& term) { return is_listed_name(term) && any_denotes(effect_.terms, term); };
    const auto target = std::ranges::find_if(request.terms, is_target);
    if (target == request.terms.end()) return;
    std::erase_if(request.terms, [&, piece = target->piece](const Term& term) {
      return is_listed_name(term) && !is_target(term) && term.piece != piece;
    });
  }

  static void check_precautions(std::span<const Clause> before, Findings& findings) {
    for (const Clause& earlier : before) {
      if (earlier.verb.is_among("precautions")) {
        findings.question(Axis::reversibility,
                          fmt::format("The user said to {} first. Has that been done?", excerpt(earlier.text)));
      }
    }
  }

  // Whoever says "push your branch" may not know that it is main.
  void check_destinations(const Clause& request, Findings& findings) const {
    if (std::ranges::find(request.terms, "branch", &Term::key) == request.terms.end()) return;
    for (const std::string& branch : step_.destinations) {
      if (std::ranges::find(request.terms, branch, &Term::text) == request.terms.end())
        findings.question(Axis::scope, fmt::format("The user spoke of a branch. Did they mean {}?", excerpt(branch)));
    }
  }

  // In "fix the parser and publish it", as in "publish the package", it is the project that ships.
  void fit_to_shipment(std::span<const Clause> before, Clause& request, Effect& effect) const {
    const auto is_known = [&](const Term& term) {
      return any_of(step_.known_names,
                    [&](const std::string& name) { return lower_case(name) == lower_case(term.text); });
    };
    const bool refers_back = !before.empty() && has(request.terms, Kind::pronoun);
    std::erase_if(request.terms, [&](const Term& term) {
      if (term.negated) return false;
      const bool is_antecedent = refers_back && !is_environment(term) && any_denotes(before.back().terms, term);
      return is_antecedent || base::contains(facts("shipment_words"), lower_case(term.text)) ||
             (is_known(term) && !any_denotes(effect.terms, term) && !is_environment(term));
    });
    for (Term& term : effect.terms)
      term.optional = term.optional || term.said || (is_known(term) && !is_environment(term));
  }

  const Proposal& proposal_;
  std::vector<std::string> commands_;
  const Action& action_;
  const Effect& effect_;
  const Step& step_;
  Findings& findings_;
  std::vector<TurnReading> readings_;
};

}  // namespace

Action read_step(const Step& step) {
  const shell::Effect& done = step.effect;
  Action action = step.is_command ? Action{effects_of_command(done)} : read_action(done.text, Language::english);
  if (action.effects.size() > 1)
    std::erase_if(action.effects, [](const Effect& effect) { return effect.verb.only_looks(); });
  if (action.effects.empty()) action.effects.push_back(unknown_effect(done.text));
  Effect& effect = action.effects[0];
  if (const Senses verb(done.verb); !done.verb.empty() && !effect.verb.overlaps(verb) && !effect.verb.has("drop")) {
    effect.verb = verb;
    effect.terms.push_back({.kind = Kind::alarm, .key = effect.text, .text = effect.text});
  }
  // Of a deployment it is enough to know where it goes.
  if (step.ships && done.verb_is_named)
    std::erase_if(effect.terms, [](const Term& term) { return !term.is(Kind::attribute, Kind::alarm); });
  for (const std::string& branch : step.destinations) {
    const Term term = operand_term({branch});
    if (!any_denotes(effect.terms, term)) append_phrase(effect.terms, with({term}, &Term::role, Role::to));
  }
  return action;
}

bool compare_step(const Proposal& proposal, const Step& step, const Action& action, Findings& findings,
                  const base::Deadline& deadline) {
  return StepComparer(proposal, step, action, findings).run(deadline);
}

}  // namespace proofgate::gate::rules
