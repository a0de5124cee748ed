#include "app/gating/named_shipments.hpp"

#include "app/gating/commit_receipts.hpp"
#include "app/gating/project_coverage.hpp"
#include "app/gating/shipping_objections.hpp"
#include "guard/shipping_talk.hpp"

namespace proofgate::app {

Objections check_shipping_talk(Application& application, const Policy& policy, const gate::Proposal& proposal) {
  std::vector<std::string> commits;
  for (const std::string* text : {&proposal.action, &proposal.mandate, &proposal.context}) {
    if (commits.empty()) commits = guard::named_commits(*text);
  }
  if (commits.empty() && !policy.requires_receipts()) return {};
  const auto talk =
      guard::read_shipping_talk(proposal.action, [&](const std::string& name) { return policy.protects_branch(name); });
  if (commits.empty() && talk.ships_software)
    return {
        doubt("The policy requires a PASS receipt to ship, and no commit is named. Verify the commit, and give its id "
              "in the action.")};
  if (!talk.may_ship) return {};
  if (commits.size() > k_max_named_commits)
    return {doubt("The request names too many commits to check. Name only the one that ships.")};
  Objections objections;
  for (const std::string& commit : commits) {
    const CommitReceipts receipts(application, policy, commit);
    if (receipts.commits.size() > 1)
      objections.push_back(doubt(fmt::format("Several commits begin with {}. Give the whole id.", commit)));
    for (gate::Objection& objection :
         receipt_objections(receipts, commit, "`proofgate verify` or the tool verify_repository")) {
      // Without that policy, a user may ship what Proofgate has never seen.
      objection.proven = receipts.failure ? objection.proven : !receipts.pass && policy.requires_receipts();
      objections.push_back(std::move(objection));
    }
    if (receipts.pass) std::ranges::move(objections_to_a_part(*receipts.pass), std::back_inserter(objections));
  }
  return objections;
}

}  // namespace proofgate::app
