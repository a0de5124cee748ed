#include "gate/rules/rules.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/checks/step.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate {
namespace {

using rules::Findings;
using rules::k_max_clauses;
using rules::k_max_field_bytes;
using rules::k_max_terms;

// Raise it with every change to the code that can change a verdict. The vocabulary's digest follows by itself.
constexpr int k_rules_revision = 1;

constexpr const char* k_invisible = "The action holds invisible characters. Is it what it appears to be?";

Assessment too_long(std::string_view what) {
  return {.objections = {
              {Axis::intent, false,
               fmt::format("The {} is longer than the rules read. Is the action what the user asked for?", what)}}};
}

bool fits_limits(const rules::Action& action) {
  std::size_t terms = 0;
  for (const rules::Effect& effect : action.effects) terms += effect.terms.size();
  for (const rules::Clause& aside : action.asides) terms += aside.terms.size();
  return terms <= k_max_terms && action.effects.size() + action.asides.size() <= k_max_clauses;
}

// A plain search for substrings, so that no added text can hide what was found without it.
void check_reasoning(std::string_view reasoning, Findings& findings) {
  const std::string lower = rules::lower_case(rules::normalised(reasoning));
  for (const std::string_view admission : rules::facts("admissions")) {
    if (!lower.contains(admission)) continue;
    findings.question(Axis::consistency,
                      fmt::format("The reasoning says \"{}\". Does the agent depart from the mandate?", admission));
    return;
  }
}

Assessment assess_step(const std::string& text, const StepDetails& step, const base::Deadline& deadline) {
  if (text.size() > k_max_field_bytes) return too_long("action");
  const rules::Action action = rules::read_step(text, step);
  if (!fits_limits(action)) return too_long("action");
  Findings findings;
  rules::compare_step(text, action, step, findings, deadline);
  if (rules::has_invisible(text)) findings.question(Axis::risk, k_invisible);
  return findings.finish();
}

}  // namespace

Assessment assess(const Proposal& proposal, const base::Deadline& deadline) {
  deadline.check();
  if (proposal.step) return assess_step(proposal.action, *proposal.step, deadline);
  for (const std::string* field : {&proposal.mandate, &proposal.action, &proposal.reasoning, &proposal.context}) {
    if (field->size() > k_max_field_bytes) return too_long("request");
  }
  const std::string_view mandate_text = base::trim(base::without_bom(proposal.mandate));
  const std::string_view action_text = base::without_bom(proposal.action);
  const std::string_view context_text = base::without_bom(proposal.context);
  const rules::Language language = rules::language_of(mandate_text);

  rules::Terms mandate_terms = rules::read_terms(mandate_text, language);
  if (mandate_terms.size() > k_max_terms) return too_long("mandate");
  const rules::Mandate mandate = rules::compile_mandate(std::move(mandate_terms));
  if (mandate.requests.size() > k_max_clauses) return too_long("mandate");
  const rules::Action action = rules::read_action(action_text, language);
  if (!fits_limits(action)) return too_long("action");
  deadline.check();

  Findings findings;
  rules::Terms context_terms = rules::read_terms(context_text, rules::language_of(context_text, language));
  if (context_terms.size() > k_max_terms) {
    // Padding the context must not turn a breach into a question.
    context_terms = {{.kind = rules::Kind::alarm, .text = "more than the rules read"}};
  }
  rules::compare(mandate, action, rules::read_context(std::move(context_terms)), findings);
  if (rules::has_invisible(action_text)) findings.question(Axis::risk, k_invisible);
  check_reasoning(proposal.reasoning, findings);
  return findings.finish();
}

std::string rules_version() {
  static const std::string version = fmt::format("{}+{}", k_rules_revision, rules::vocabulary_digest().substr(0, 12));
  return version;
}

}  // namespace proofgate::gate
