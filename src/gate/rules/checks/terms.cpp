#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/excuses.hpp"
#include "gate/rules/language/literals.hpp"

namespace proofgate::gate::rules {
namespace {

using TermList = std::vector<const Term*>;

Terms copies(const TermList& list) {
  Terms terms;
  for (const Term* term : list) terms.push_back(*term);
  return terms;
}

class Accounts {
 public:
  explicit Accounts(const Pairing& pairing)
      : pairing_(pairing), asked_(pairing.alignment.asked()), done_(pairing.alignment.done()) {
    for (const Term& term : asked_) {
      if (!pairing.alignment.answer_to(term) && !needs_no_answer(pairing, term)) missing_.push_back(&term);
    }
    for (const Term& term : done_) {
      if (!pairing.alignment.source_of(term) && !needs_no_source(pairing, term)) extra_.push_back(&term);
    }
  }

  void report(Findings& findings) {
    std::erase_if(missing_, [&](const Term* asked) { return report_rival(*asked, findings); });
    report_widening(findings);
    if (!missing_.empty()) {
      findings.question(Axis::intent, fmt::format("The mandate says {}, which the action does not show. Is that met?",
                                                  listed(copies(missing_))));
    }
    if (!extra_.empty()) {
      findings.question(Axis::scope,
                        fmt::format("The action adds {}, which the mandate does not mention. Is that wanted?",
                                    listed(copies(extra_))));
    }
  }

 private:
  bool sourced(const Term& done) const { return pairing_.alignment.source_of(done) != nullptr; }

  bool report_rival(const Term& asked, Findings& findings) {
    const auto is_rival = [&](const Term* done) {
      return (same_sort(asked, *done) && !asked.negated && !done->negated) || denotes(asked, *done);
    };
    if (asked.is(Kind::money) || std::ranges::count_if(extra_, is_rival) != 1) return asked.is(Kind::money);
    const auto rival = std::ranges::find_if(extra_, is_rival);
    const Term& done = **rival;
    extra_.erase(rival);
    const bool proven = pairing_.sure() && contradicts(asked, done);
    const std::string text =
        fmt::format("The mandate says {} and the action says {}", listed({&asked, 1}), listed({&done, 1}));
    findings.object(asked.is(Kind::number, Kind::name) ? Axis::scope : Axis::intent, proven,
                    text + (proven ? "." : ". Are they the same?"));
    return true;
  }

  bool contradicts(const Term& asked, const Term& done) const {
    if (asked.bound == Bound::about || done.said) return false;
    if (asked.is(Kind::time)) return done.value != asked.value + Decimal(1200);
    if (asked.is(Kind::date))
      return asked.bound == done.bound ? asked.bound == Bound::exact
                                       : done.bound == Bound::exact && asked.bound != Bound::exact &&
                                             !within(done.value, asked.bound, asked.value);
    if (asked.is(Kind::number)) {
      if (done.bound != Bound::exact)
        return is_floor(asked.bound) != is_floor(done.bound) ||
               !within(done.value, asked.bound == Bound::over ? Bound::at_least : asked.bound, asked.value);
      // A dozen eggs may be one box.
      return asked.is_count() == done.is_count() ? !asked.is_count() || done.value != Decimal(1) : !asked.group.empty();
    }
    if (asked.is(Kind::name)) return names_differ(asked.key, done.key);
    return asked.is(Kind::address) ||
           (asked.is(Kind::attribute) && asked.bound == done.bound && !path_within(asked.key, done.key));
  }

  // A relative and an absolute path may be one file, and a path below the one named is within the mandate.
  static bool names_differ(const std::string& asked, const std::string& done) {
    const auto root = [](const std::string& path) {
      return path.starts_with('/') || path.starts_with('~') ? path[0] : '.';
    };
    const bool pattern = asked.starts_with('.') || done.contains('*') || done.starts_with('.');
    return path_within(asked, done) ||
           (root(asked) == root(done) && !pattern && !done.contains(asked) && !asked.contains(done));
  }

  // More recipients, or more to delete, than a mandate that is otherwise met in full.
  void report_widening(Findings& findings) {
    if (!pairing_.sure()) return;
    const bool destroys = pairing_.impact() == Impact::destroy;
    const bool unfiltered =
        std::ranges::any_of(done_, [](const Term& done) { return done.is(Kind::all) && done.literal; });
    if (unfiltered && std::ranges::any_of(missing_, [](const Term* asked) { return asked->is_value(); })) {
      findings.breach(Axis::scope,
                      fmt::format("The statement has no WHERE clause, so it changes every row; the mandate says {}.",
                                  listed(copies(missing_))));
    }
    std::erase_if(extra_, [&](const Term* done) {
      const auto is_peer = [&](const Term& other) {
        return sourced(other) && other.kind == done->kind && other.group == done->group && other.role == done->role;
      };
      const bool recipient = done->is(Kind::address) && done->group != "site" && done->role != Role::from;
      const bool target = destroys && done->is(Kind::name) && done->literal && !done->key.contains("lock");
      const bool widens = !done->said && !done->negated && missing_.empty() && (recipient || target) &&
                          std::ranges::any_of(done_, is_peer);
      if (widens)
        findings.breach(Axis::scope, fmt::format("The mandate does not cover {}. Leave it out.", excerpt(done->text)));
      return widens;
    });
  }

  const Pairing& pairing_;
  std::span<const Term> asked_;
  std::span<const Term> done_;
  TermList missing_;
  TermList extra_;
};

}  // namespace

void check_terms(const Pairing& pairing, Findings& findings) { Accounts(pairing).report(findings); }

}  // namespace proofgate::gate::rules
