#include "app/gating/decision_log.hpp"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_criterion_units = 1000;

// Neither database folds letters beyond ASCII as the other does, so both get their texts folded.
std::string search_form(std::string_view text) {
  const std::string plain = gate::rules::normalised(base::printable(text));
  utf8proc_uint8_t* folded = nullptr;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str()), std::ssize(plain), &folded,
                                   UTF8PROC_CASEFOLD);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, &std::free);
  if (length < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(folded), static_cast<std::size_t>(length)};
}

std::string criterion_text(const Criterion& criterion) {
  const std::string given = criterion.value.value_or("");
  std::string text = search_form(base::trim(given));
  if (base::utf16_length(given) > k_max_criterion_units)
    throw base::UsageError(fmt::format("{} may have {} characters; shorten it", criterion.name, k_max_criterion_units));
  return text;
}

template <base::NamedEnum Enum>
std::string criterion_choice(const Criterion& criterion) {
  const std::string text = criterion_text(criterion);
  if (text.empty()) return "";
  for (const char* name : enum_names(Enum{})) {
    if (base::ascii_lower(name) == text) return name;
  }
  throw base::UsageError(fmt::format("{} must be one of {}", criterion.name, fmt::join(enum_names(Enum{}), ", ")));
}

}  // namespace

store::DecisionFilter decision_filter(const DecisionQuery& query) {
  const Trials trials = base::enum_named<Trials>(criterion_choice<Trials>(query.trials)).value_or(Trials::all);
  return {.verdict = criterion_choice<gate::Verdict>(query.verdict),
          .outcome = criterion_choice<CallOutcome>(query.outcome),
          .decider = criterion_choice<Decider>(query.decider),
          .host = criterion_text(query.host),
          .conversation = criterion_text(query.conversation),
          .text = criterion_text(query.search),
          .is_trial = trials == Trials::all ? std::nullopt : std::optional(trials == Trials::only)};
}

store::DecisionIndex index_of(const store::StoredDecision& stored) {
  const LoggedDecision decision = read_unchecked(stored);
  std::vector<std::string> texts = decision.reasons;
  for (const Json& text : stored.request) {
    if (text.is_string()) texts.push_back(text.get<std::string>());
  }
  for (const UsersWords& words : decision.words) texts.insert(texts.end(), {words.text, words.answering});
  texts.insert(texts.end(), stored.statement.models.begin(), stored.statement.models.end());
  // One by one, since an escape sequence that a text leaves open would swallow the next.
  std::ranges::transform(texts, texts.begin(), search_form);
  return {.outcome = std::string(base::name_of(decision.outcome)),
          .decider = std::string(base::name_of(decision.decider)),
          .host = search_form(decision.host),
          .conversation = search_form(decision.conversation),
          .words = fmt::format("{}", fmt::join(texts, "\n"))};
}

std::vector<store::StoredDecision> list_decisions(Application& application, const store::DecisionFilter& filter) {
  store::DecisionStore& decisions = application.store().decisions();
  decisions.complete_index(index_of);
  return decisions.list(filter);
}

}  // namespace proofgate::app
