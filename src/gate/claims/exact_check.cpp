#include "gate/claims/exact_check.hpp"

#include "gate/claims/claim_tokens.hpp"

namespace proofgate::gate {

ExactCheck check_exactly(std::string_view claim, const ReceiptLookup& find_receipts, const base::Deadline& deadline) {
  constexpr std::size_t k_max_listed = 20;
  const auto sentences = claim_sentences(claim);
  ExactCheck check{.has_remainder = sentences.empty()};
  for (const std::string_view sentence : sentences) {
    deadline.check();
    const bool covered =
        (find_receipts && check_test_claim(sentence, find_receipts, check)) || check_arithmetic(sentence, check);
    check.has_remainder |= !covered;
  }
  for (auto* list : {&check.established, &check.refuted, &check.unproven})
    list->resize(std::min(list->size(), k_max_listed));
  return check;
}

}  // namespace proofgate::gate
