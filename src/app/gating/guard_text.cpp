#include "app/gating/guard_text.hpp"

#include <ranges>

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_reasons = 5;
constexpr std::size_t k_max_summaries = 2;
constexpr std::size_t k_max_quoted_units = 100;

void add_once(std::vector<std::string>& sentences, const std::string& sentence, std::size_t most) {
  if (sentences.size() < most && !base::contains(sentences, sentence)) sentences.push_back(sentence);
}

// Empty for a call that no short entry would match.
std::string allow_advice(const CallReview& review, const GuardRequest& request, const Policy& policy) {
  const gate::Step& step = review.open_steps.front();
  const guard::ToolCall& call = request.call;
  const std::string name = step.is_command       ? step.effect.origin.typed
                           : call.server.empty() ? call.tool
                                                 : "mcp__" + call.server + "__" + call.tool;
  if (name.empty() || name.size() > 2 * k_max_quoted_units || name.contains('\n')) return "";
  return fmt::format(" To always allow it here, the user can add to {}: [[allow]] with folder = {} and {} = [{}].",
                     policy.files.front().path.string(), base::dump_json(review.workplace.project.string()),
                     step.is_command ? "commands" : "tools", base::dump_json(name));
}

}  // namespace

std::string no_request_text(const std::vector<gate::Turn>& turns) {
  const auto last = std::ranges::find_if(turns | std::views::reverse, &gate::Turn::grants);
  if (last.base() == turns.begin()) return "Proofgate has seen no request of the user's.";
  const std::string_view start = base::head(base::cut(last->text, "\n").first, k_max_quoted_units);
  return fmt::format(
      "Proofgate found no request for it; the last message was \"{}{}\". With no judge it reads only plain wording "
      "(`proofgate setup HOST --judge` adds one).",
      start, start.size() < last->text.size() ? "…" : "");
}

std::string stop_text(const gate::Decision& decision, const CallReview& review, const GuardRequest& request,
                      const Policy& policy, const std::string& code) {
  Objections own = review.objections;
  own.insert(own.end(), review.receipt_objections.begin(), review.receipt_objections.end());
  const bool is_refused = std::ranges::any_of(own, &gate::Objection::proven);
  std::vector<std::string> of_gate = decision.objection_texts();
  std::erase_if(of_gate, [&](const std::string& text) {
    return is_refused || std::ranges::count(own, text, &gate::Objection::text) > 0;
  });

  std::vector<std::string> sentences;
  // A judge says itself what would happen.
  if (!of_gate.empty() && (decision.models.empty() || !decision.judge_fault.empty())) {
    for (const std::string& summary : review.summaries) add_once(sentences, summary, k_max_summaries);
  }
  for (const gate::Objection& objection : own) {
    // Once a call is denied, open questions only distract.
    if (objection.proven || !is_refused) add_once(sentences, objection.text, k_max_reasons);
  }
  for (const std::string& text : of_gate) add_once(sentences, text, k_max_reasons);

  std::string text = fmt::format("Proofgate: {}", fmt::join(sentences, " "));
  const bool is_gates = !of_gate.empty() && !review.open_steps.empty();
  if (is_gates && decision.verdict == gate::Verdict::block)
    text += fmt::format(" If the user does want this, they can say so. Decision {}.", decision.local_receipt_id);
  if (is_gates && decision.verdict == gate::Verdict::review) text += allow_advice(review, request, policy);
  if (!code.empty()) {
    text += is_refused ? " Only the user can choose to ship without a receipt. They reply: approve " + code
                       : " Stop and ask the user. To allow this call once, they reply: approve " + code;
  }
  return base::printable(evidence::redact(text));
}

}  // namespace proofgate::app
