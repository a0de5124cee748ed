#include "mcp/markdown.hpp"

#include <cmath>

#include "base/markdown.hpp"

namespace proofgate::mcp {
namespace {

using base::inline_text;

constexpr std::size_t k_quoted_units = 200;
constexpr std::size_t k_hash_units = 18;

std::string verdict_line(const gate::Appraisal& appraisal) {
  const char* closed_icon = appraisal.verdict == gate::Verdict::block ? "🚫" : "⚠️";
  return fmt::format(
      "{} **{}**{}\n", appraisal.execute() ? "✅" : closed_icon, base::name_of(appraisal.verdict),
      appraisal.confidence ? fmt::format(" ({:.0f}% confidence)", std::round(*appraisal.confidence * 100)) : "");
}

std::string findings_markdown(const gate::Appraisal& appraisal, bool with_severity) {
  std::string text;
  if (!appraisal.objections.empty()) text += "\n**Objections:**\n";
  for (const auto& [objection, severity] : appraisal.objections) {
    text += fmt::format("- {}{}\n", with_severity ? fmt::format("[{}] ", inline_text(severity, 20)) : "",
                        inline_text(objection));
  }
  if (!appraisal.grounds.empty()) text += "\n**Grounds:**\n";
  for (const std::string& ground : appraisal.grounds) text += fmt::format("- {}\n", inline_text(ground));
  return text;
}

std::string provenance_line(const gate::Appraisal& appraisal) {
  const std::size_t models = appraisal.models.size() + appraisal.unnamed_models;
  return fmt::format("{} engine · {} model{} · {:.1f}s{}", base::name_of(appraisal.engine), models,
                     models == 1 ? "" : "s", std::chrono::duration<double>(appraisal.duration).count(),
                     appraisal.local_receipt_id.empty() ? "" : " · receipt " + appraisal.local_receipt_id);
}

std::string tags_markdown(const gate::AgentScore& score) {
  std::string text;
  for (const gate::TagScore& tag : score.tags) {
    text += fmt::format(
        "- Tag {}: **{:.6g}** from {} distinct reviewer{} ({} entr{}; reviewers range from {:.6g} to {:.6g})\n",
        base::dump_json(tag.tag), tag.value, tag.reviewers, tag.reviewers == 1 ? "" : "s", tag.entries,
        tag.entries == 1 ? "y" : "ies", tag.lowest, tag.highest);
  }
  return fmt::format("**Scores:**\n{}\n**Formula:** {}.\n", text, gate::k_score_formula);
}

}  // namespace

std::string claim_markdown(const gate::ClaimRequest& request, const gate::Appraisal& appraisal) {
  return fmt::format("{}\n**Claim:** {}\n{}\n{}", verdict_line(appraisal), inline_text(request.claim, k_quoted_units),
                     findings_markdown(appraisal, false), provenance_line(appraisal));
}

std::string trade_markdown(const gate::TradeRequest& request, const gate::Appraisal& appraisal) {
  std::string text = fmt::format("{}\n**Action:** {}\n**Recommendation:** {}\n{}\nRoute: {} · {}",
                                 verdict_line(appraisal), inline_text(request.action, k_quoted_units),
                                 appraisal.execute() ? "execute" : "do not execute", findings_markdown(appraisal, true),
                                 appraisal.second_step ? "pipeline" : "sentinel", provenance_line(appraisal));
  if (!appraisal.attestation_hash.empty())
    text += "\nAttestation: " + inline_text(appraisal.attestation_hash, k_hash_units);
  if (!appraisal.payment_hash.empty()) text += "\nPayment: " + inline_text(appraisal.payment_hash, k_hash_units);
  return text;
}

std::string score_markdown(const gate::ScoreRequest& request, const gate::AgentScore& score) {
  std::string text =
      fmt::format("**Agent:** {}\n", inline_text(score.full_name.empty() ? request.agent_id : score.full_name));
  if (!score.owner.empty()) text += fmt::format("**Owner:** {}\n", score.owner);
  if (!score.tags.empty()) {
    text += tags_markdown(score);
  } else {
    text += fmt::format("**Score:** {}\n**Events:** {}\n",
                        score.value ? fmt::format("{:.1f}%", *score.value * 100) : "No data", score.entries);
  }
  return text + "\n" + inline_text(score.note);
}

}  // namespace proofgate::mcp
