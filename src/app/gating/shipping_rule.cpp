#include "app/gating/shipping_rule.hpp"

#include <fmt/ranges.h>

#include "app/gating/commit_receipts.hpp"
#include "app/gating/merged_head.hpp"
#include "app/gating/packaged_files.hpp"
#include "app/gating/project_coverage.hpp"
#include "app/gating/shipped_commits.hpp"
#include "app/gating/shipping_objections.hpp"
#include "app/gating/test_proof.hpp"
#include "app/runs/inspection.hpp"
#include "base/text.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

std::string some_of(const std::vector<std::string>& files) {
  constexpr std::size_t k_shown = 5;
  const std::size_t shown = std::min(files.size(), k_shown);
  return fmt::format("{}{}", fmt::join(std::span(files).first(shown), ", "),
                     files.size() > shown ? fmt::format(" and {} more", files.size() - shown) : "");
}

class ShipmentChecker {
 public:
  ShipmentChecker(Application& application, const Policy& policy, const guard::Shipment& shipment, const fs::path& top,
                  const ConversationState& history, const base::Deadline& deadline)
      : application_(application),
        policy_(policy),
        shipment_(shipment),
        history_(history),
        deadline_(deadline),
        tree_(top, deadline) {}

  ShipmentCheck run() {
    const ShippedCommits shipped = shipped_commits(shipment_, tree_, policy_, history_.start().value_or(base::now()));
    result_.branches = shipped.branches;
    result_.ships = shipped.is_unclear || !shipped.commits.empty();
    result_.only_tags = shipped.branches.empty();
    if (!result_.ships) return result_;
    note_names(shipped);
    if (!check_prelude() || !check_tree()) return result_;
    if (shipped.is_unclear)
      object(doubt(
          "The command does not show which commit would ship, so no receipt can be matched to it. Should it run?"));
    std::vector<std::string> old_tags;
    for (const ShippedCommit& each : shipped.commits) {
      if (each.may_be_there) old_tags.push_back(each.destination);
      if (each.may_be_there || base::contains(result_.commits, each.commit)) continue;
      result_.commits.push_back(each.commit);
      if (result_.commits.size() > k_max_named_commits) break;
      check_commit(each.commit);
    }
    if (result_.commits.size() > k_max_named_commits)
      object(refusal("This ships too many commits at once. Push each tag by its name."));
    if (!old_tags.empty()) {
      object(
          doubt(fmt::format("This also pushes older tags ({}), unless the remote has them. Push the new tag by its "
                            "name, or approve this.",
                            some_of(old_tags))));
    }
    return result_;
  }

  // A head that is the work of this repository is checked as a push of it would be.
  std::optional<ShipmentCheck> check_own_commit(const std::string& commit) {
    if (!source::ref_contains(source::Git(tree_.top() / ".git", source::Git::Reach::disk_only),
                              source::commit_revision(commit), deadline_))
      return std::nullopt;
    check_commit(commit);
    return result_;
  }

 private:
  void object(gate::Objection objection) { result_.objections.push_back(std::move(objection)); }

  bool ships_tree() const { return shipment_.kind == guard::Shipment::Kind::tree || is_package(); }
  bool is_package() const { return shipment_.kind == guard::Shipment::Kind::package; }

  std::string verify_command(const std::string& options) const {
    return fmt::format("`proofgate verify {}{}`", shell::quoted(shell::Words{{tree_.top()}}), options);
  }

  void note_names(const ShippedCommits& shipped) {
    result_.known_names = {"origin", "HEAD", tree_.branch()};
    for (const ecosystems::Ecosystem* ecosystem : application_.host().catalog.all())
      std::ranges::move(ecosystem->package_names(*shipment_.place), std::back_inserter(result_.known_names));
    if (shipment_.kind == guard::Shipment::Kind::push && result_.only_tags) result_.known_names.emplace_back("tag");
    for (const ShippedCommit& each :
         std::span(shipped.commits).first(std::min(shipped.commits.size(), k_max_named_commits)))
      result_.known_names.insert(result_.known_names.end(), {each.commit, each.commit.substr(0, 7)});
  }

  bool check_prelude() {
    const guard::Prelude& prelude = shipment_.prelude;
    const std::string& change = prelude.moves_refs.empty() && ships_tree() ? prelude.edits : prelude.moves_refs;
    if (!change.empty()) {
      object(
          refusal(fmt::format("`{}` changes what would ship, so no receipt can cover it yet. Do that on its own, "
                              "run {} if the commit is new, and then ship.",
                              base::head(change, 120), verify_command(""))));
    } else if (const std::string& doubtful = shipment_.doubt.empty() ? prelude.doubtful : shipment_.doubt;
               !doubtful.empty()) {
      object(doubt(fmt::format("`{}` may change what ships after it was verified. Run it on its own, or approve this.",
                               base::head(doubtful, 120))));
    }
    return change.empty();
  }

  bool check_tree() {
    const auto changed = ships_tree() ? tree_.changed_files(tree_.top()) : std::vector<std::string>();
    if (!changed.empty()) {
      object(
          refusal(fmt::format("The working tree is what would ship, and it differs from the commit: {}. Commit or "
                              "remove that, run {}, then try again.",
                              some_of(changed), verify_command(""))));
    }
    return changed.empty();
  }

  void check_commit(const std::string& commit) {
    const CommitReceipts receipts(application_, policy_, commit);
    if (!receipts.pass && !receipts.failure) {
      if (const auto refused = inspect(application_, {.folder = tree_.top()}, commit, deadline_).refusal) {
        result_.unproven.emplace_back(
            commit, doubt(fmt::format("Proofgate cannot verify commit {}: {} Should it ship without a receipt?",
                                      short_commit(commit), refused->message)));
        return;
      }
    }
    const std::string ref = commit == tree_.commit("HEAD") ? "" : " --ref " + commit;
    const auto known = history_.first_commits.find(tree_.top());
    const auto first =
        known != history_.first_commits.end() ? known->second : tree_.commit_at(history_.start().value_or(base::now()));
    const TestProof tests(application_, policy_, {tree_.top(), first, commit}, deadline_);
    const std::string verify = verify_command(ref) + (tests.is_needed() ? " and " + tests.command() : "");
    for (gate::Objection& objection : receipt_objections(receipts, commit, verify))
      result_.unproven.emplace_back(commit, std::move(objection));
    if (!receipts.pass) return;
    const evidence::Observations observed =
        application_.store().runs().find(receipts.pass->run_id).value().observations;
    const ProjectCoverage coverage(
        application_, {tree_.top(), commit, ships_tree() ? *shipment_.place : tree_.top(), is_package()}, deadline_);
    std::ranges::move(coverage.objections(receipts.ordinary,
                                          [&](const std::string& options) { return verify_command(ref + options); }),
                      std::back_inserter(result_.objections));
    check_tests(receipts, coverage, observed, tests);
    if (!ships_tree()) return;
    const auto unverified = unverified_files(application_.host().catalog, tree_, *shipment_.place, is_package(),
                                             observed.build_output, deadline_);
    if (!unverified.empty()) {
      object(
          doubt(fmt::format("Git-ignored files would ship that the verified build did not write so: {}. Remove them "
                            "and build again, or approve this.",
                            some_of(unverified))));
    }
  }

  void check_tests(const CommitReceipts& receipts, const ProjectCoverage& coverage,
                   const evidence::Observations& observed, const TestProof& tests) {
    const auto is_from_first = [&](const evidence::Report& graft) {
      return evidence::tests_from(graft) == tests.base() && coverage.is_covered_by(graft);
    };
    if (auto objection = tests.objection(std::ranges::any_of(receipts.grafts, is_from_first), observed.findings))
      result_.unproven.emplace_back(receipts.pass->subject.commit, std::move(*objection));
  }

  Application& application_;
  const Policy& policy_;
  const guard::Shipment& shipment_;
  const ConversationState& history_;
  const base::Deadline& deadline_;
  source::WorkingTree tree_;
  ShipmentCheck result_;
};

// Without the repository, only its spelling tells a branch from a tag.
bool names_only_open_branches(const guard::Shipment& shipment, const Policy& policy) {
  const auto is_open_branch = [&](const std::string& name) {
    return name.find_first_of("$*:.@") == std::string::npos && name.contains('/') && !name.starts_with("refs/") &&
           !name.starts_with("heads/") && !name.starts_with("tags/") && !policy.protects_branch(name);
  };
  return shipment.kind == guard::Shipment::Kind::push && !shipment.follows_tags && !shipment.refspecs.empty() &&
         std::ranges::all_of(shipment.refspecs, is_open_branch);
}

// A head with no receipt asks, since it takes a download to learn whether it can have one.
void add_head_objections(const CommitReceipts& receipts, const MergedHead& head, ShipmentCheck& check) {
  for (gate::Objection& objection :
       receipt_objections(receipts, head.commit, fmt::format("`proofgate verify {}`", head.source))) {
    check.unproven.emplace_back(head.commit, receipts.failure ? objection : doubt(objection.text));
  }
  if (receipts.pass) check.objections = objections_to_a_part(*receipts.pass);
}

ShipmentCheck check_merge(Application& application, const Policy& policy, const guard::Shipment& merge,
                          const ConversationState& history, const base::Deadline& deadline) {
  const MergedHead head = find_merged_head(merge, application.host(), deadline);
  ShipmentCheck check;
  if (!head.commit.empty()) {
    const CommitReceipts receipts(application, policy, head.commit);
    const auto top = merge.place && receipts.pass ? source::repository_around(*merge.place) : std::nullopt;
    auto own = top ? ShipmentChecker(application, policy, merge, *top, history, deadline).check_own_commit(head.commit)
                   : std::nullopt;
    if (own) check = std::move(*own);
    if (!own) add_head_objections(receipts, head, check);
    check.commits = {head.commit};
    check.known_names = {head.commit};
  }
  if (!head.doubt.empty()) check.objections.push_back(doubt(head.doubt + ", or approve this."));
  return check;
}

}  // namespace

ShipmentCheck check_shipment(Application& application, const Policy& policy, const guard::Shipment& shipment,
                             const ConversationState& history, const base::Deadline& deadline) {
  if (shipment.kind == guard::Shipment::Kind::merge)
    return check_merge(application, policy, shipment, history, deadline);
  const auto top = shipment.place ? source::repository_around(*shipment.place) : std::nullopt;
  if (top) return ShipmentChecker(application, policy, shipment, *top, history, deadline).run();
  if (names_only_open_branches(shipment, policy)) return {.ships = false};
  return {.objections = {doubt("What this would ship is in no git repository that Proofgate can see, so it has no "
                               "receipt. Should it ship?")}};
}

}  // namespace proofgate::app
