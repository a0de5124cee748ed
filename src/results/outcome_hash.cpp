#include "results/outcome_hash.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace proofgate::results {
namespace {

constexpr const char* k_artifact_id = "test-results";

}  // namespace

OutcomeHash& OutcomeHash::add(std::string_view lines) {
  // Inside a string its quotes would be escaped.
  constexpr std::string_view k_outcome = R"(,"outcome":")";
  while (!lines.empty()) {
    const auto [line, rest] = base::cut(lines, "\n");
    const auto [identity, outcome] = base::cut(line, k_outcome);
    hasher_.update(fmt::format("{}{}{}\"}}\n", identity, k_outcome, base::cut(outcome, "\"").first));
    lines = rest;
  }
  return *this;
}

std::string OutcomeHash::finish() { return base::to_hex(hasher_.finish()); }

std::optional<evidence::Artifact> outcome_artifact(std::string_view listing) {
  if (listing.empty()) return std::nullopt;
  return evidence::Artifact{k_artifact_id, OutcomeHash().add(listing).finish()};
}

std::optional<std::string> signed_outcome_hash(const evidence::Report& report) {
  const auto found = std::ranges::find(report.artifacts, k_artifact_id, &evidence::Artifact::id);
  return found == report.artifacts.end() ? std::nullopt : std::optional(found->sha256);
}

}  // namespace proofgate::results
