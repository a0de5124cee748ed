#include "gate/rules/rules.hpp"

#include "base/text.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/checks/step.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::embedded {
extern const std::string_view rules_digest;
}

namespace proofgate::gate {
namespace {

using rules::Findings;
using rules::k_max_field_bytes;
using rules::k_max_terms;

Assessment unread() {
  Findings findings;
  findings.leave_open();
  return findings.finish();
}

bool fits_limits(const rules::Action& action) {
  std::size_t terms = 0;
  for (const rules::Effect& effect : action.effects) terms += effect.terms.size();
  for (const rules::Clause& aside : action.asides) terms += aside.terms.size();
  return terms <= k_max_terms && action.effects.size() + action.asides.size() <= rules::k_max_clauses;
}

// A plain search for substrings, so that no added text can hide what was found without it.
bool may_admit_breach(std::string_view reasoning) {
  const std::string lower = rules::lower_case(rules::normalised(reasoning));
  return std::ranges::any_of(rules::facts("admissions"), [&](std::string_view words) { return lower.contains(words); });
}

Assessment conclude(const Proposal& proposal, const rules::Action& action, Findings findings) {
  if (rules::has_invisible(base::without_bom(proposal.action)))
    findings.question(Axis::risk, "The action holds invisible characters. Check that it is what it appears to be.");
  Assessment assessment = findings.finish();
  assessment.facts = rules::exact_facts(proposal, action);
  return assessment;
}

Assessment assess_call(const Proposal& proposal, const base::Deadline& deadline) {
  Findings findings;
  rules::Action whole;
  bool is_spelled_out = true;
  for (const Step& step : proposal.call->steps) {
    rules::Action action = rules::read_step(step);
    if (!fits_limits(action)) return unread();
    is_spelled_out = rules::compare_step(proposal, step, action, findings, deadline) && is_spelled_out;
    rules::append(whole.effects, std::move(action.effects));
  }
  Assessment assessment = conclude(proposal, whole, std::move(findings));
  assessment.is_exact = is_spelled_out;
  return assessment;
}

Assessment assess_action(const Proposal& proposal, const base::Deadline& deadline) {
  const std::string_view mandate_text = base::trim(base::without_bom(proposal.mandate));
  const std::string_view action_text = base::trim(base::without_bom(proposal.action));
  // The rules cannot weigh what stands beside the action, so it can only keep them from allowing.
  const bool stands_alone =
      base::trim(base::without_bom(proposal.context)).empty() && !may_admit_breach(proposal.reasoning);
  if (stands_alone && rules::is_spelled_out(action_text, mandate_text)) return {.is_exact = true};

  const rules::Language language = rules::language_of(mandate_text);
  const rules::Action action = rules::read_action(action_text, language);
  if (!fits_limits(action)) return unread();
  rules::Terms terms = rules::read_terms(mandate_text, language);
  const rules::Mandate mandate =
      terms.size() <= k_max_terms ? rules::compile_mandate(std::move(terms)) : rules::Mandate{};
  deadline.check();
  Findings findings;
  rules::compare(mandate, action, findings);
  if (!stands_alone) findings.leave_open();
  return conclude(proposal, action, std::move(findings));
}

}  // namespace

Assessment assess(const Proposal& proposal, const base::Deadline& deadline) {
  deadline.check();
  if (proposal.action.size() > k_max_field_bytes) return unread();
  if (proposal.call) return assess_call(proposal, deadline);
  return proposal.mandate.size() > k_max_field_bytes ? unread() : assess_action(proposal, deadline);
}

std::string rules_version() { return std::string(embedded::rules_digest); }

}  // namespace proofgate::gate
