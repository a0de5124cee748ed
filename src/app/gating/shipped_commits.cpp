#include "app/gating/shipped_commits.hpp"

#include "base/text.hpp"

namespace proofgate::app {
namespace {

const std::string k_heads = "refs/heads/";
const std::string k_tags = "refs/tags/";

std::string without_prefix(const std::string& name, std::string_view prefix) {
  return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

class ShipmentReader {
 public:
  ShipmentReader(const guard::Shipment& shipment, const source::WorkingTree& tree, const Policy& policy,
                 base::Time began)
      : shipment_(shipment), prelude_(shipment.prelude), tree_(tree), policy_(policy), began_(began) {}

  ShippedCommits read() {
    using Kind = guard::Shipment::Kind;
    if (shipment_.kind == Kind::push) read_push();
    if (shipment_.kind == Kind::release) read_release();
    if (shipment_.kind == Kind::tree || shipment_.kind == Kind::package) add("HEAD", "");
    return std::move(result_);
  }

 private:
  std::string setting(const std::string& name) const { return settings_.contains(name) ? settings_.at(name) : ""; }

  bool is_on(const std::string& name) const {
    return settings_.contains(name) &&
           !base::contains(std::array{"false", "no", "off", "0"}, base::ascii_lower(setting(name)));
  }

  bool is_tag(const std::string& name) const {
    const auto may_be_it = [&](const shell::Word& tag) { return !tag.known || tag.text == name; };
    return name.starts_with(k_tags) || name.starts_with("tags/") || std::ranges::any_of(prelude_.tags, may_be_it) ||
           tree_.commit(k_tags + name);
  }

  void add(const std::string& revision, const std::string& destination) {
    const auto commit = tree_.commit(revision);
    if (commit) result_.commits.push_back({*commit, destination});
    result_.is_unclear = result_.is_unclear || !commit;
  }

  void add_branch(const std::string& revision, const std::string& ref) {
    const std::string name = without_prefix(without_prefix(ref, k_heads), "heads/");
    result_.branches.push_back(name);
    if (name.empty() || name == "$") result_.is_unclear = true;
    if (policy_.protects_branch(name)) add(revision, name);
  }

  // With `follows`, git sends only annotated tags.
  void add_tags(const std::string& pattern, bool follows) {
    result_.is_unclear = result_.is_unclear || !prelude_.tags.empty();
    const auto head = tree_.commit("HEAD");
    for (const auto& tag : tree_.refs(pattern)) {
      if (follows && !tag.tagged_at) continue;
      const bool is_recent = tag.tagged_at && *tag.tagged_at >= std::chrono::floor<std::chrono::seconds>(began_);
      const bool is_old = !is_recent && (follows || tag.commit != head) && is_published(tag.commit);
      if (!follows || !is_old) result_.commits.push_back({tag.commit, tag.name.substr(k_tags.size()), is_old});
    }
  }

  bool is_published(const std::string& commit) {
    if (!unpublished_) unpublished_ = tree_.commits_on_no_remote();
    return !unpublished_->contains(commit);
  }

  void add_pattern(const std::string& source, const std::string& destination) {
    const bool keeps_names = destination.empty() || destination == source;
    if (source.starts_with(k_tags) && keeps_names) return add_tags(source, false);
    result_.is_unclear = result_.is_unclear || !keeps_names || !source.starts_with(k_heads);
    for (const auto& branch : tree_.refs(source)) add_branch(branch.name, branch.name);
    result_.is_unclear = result_.is_unclear || !prelude_.moves_refs.empty();
  }

  void add_refspec(const std::string& refspec) {
    const std::string from(base::cut(refspec, ":").first);
    std::string to(base::cut(refspec, ":").second);
    if (from.contains('*')) return add_pattern(from, to);
    if (to.starts_with(k_tags) || (is_tag(from) && (to.empty() || to == from)))
      return add(from, without_prefix(to.empty() ? from : to, k_tags));
    if (to.empty()) {
      to = from == "HEAD" || from == "@" ? branch_ : from;
      const std::string upstream = setting("branch." + without_prefix(to, k_heads) + ".merge");
      if (!upstream.empty() && (setting("push.default") == "upstream" || setting("push.default") == "tracking"))
        to = upstream;
    }
    add_branch(from, to);
  }

  void read_push() {
    settings_ = tree_.settings();
    branch_ = !prelude_.branch ? tree_.branch() : prelude_.branch->known ? prelude_.branch->text : "$";
    std::string remote = shipment_.remote;
    for (const std::string& name :
         {"branch." + branch_ + ".pushremote", std::string("remote.pushdefault"), "branch." + branch_ + ".remote"}) {
      if (remote.empty()) remote = setting(name);
    }
    if (remote.empty()) remote = "origin";
    // Such a remote renames what is pushed to it.
    result_.is_unclear = is_on("remote." + remote + ".mirror") || settings_.contains("remote." + remote + ".push");
    std::vector<std::string> refspecs = shipment_.refspecs;
    if (refspecs.empty()) refspecs.emplace_back(setting("push.default") == "matching" ? k_heads + "*" : "HEAD");
    for (const std::string& refspec : refspecs) add_refspec(refspec);
    if (shipment_.follows_tags || is_on("push.followtags")) add_tags(k_tags + "*", true);
  }

  // GitHub makes a missing tag from its own copy of the target, or of the default branch.
  void read_release() {
    const std::string& tag = shipment_.refspecs.at(0);
    if (is_tag(tag)) return add(k_tags + tag, tag);
    const std::string target = shipment_.refspecs.size() > 1 ? shipment_.refspecs[1] : "HEAD";
    for (const std::string& revision : {"refs/remotes/origin/" + target, target == "HEAD" ? "@{upstream}" : target}) {
      if (tree_.commit(revision)) return add(revision, tag);
    }
    add("HEAD", tag);
    result_.is_unclear = true;
  }

  const guard::Shipment& shipment_;
  const guard::Prelude& prelude_;
  const source::WorkingTree& tree_;
  const Policy& policy_;
  base::Time began_;
  std::map<std::string, std::string> settings_;
  std::string branch_;
  std::optional<std::set<std::string>> unpublished_;
  ShippedCommits result_;
};

}  // namespace

ShippedCommits shipped_commits(const guard::Shipment& shipment, const source::WorkingTree& tree, const Policy& policy,
                               base::Time conversation_began) {
  return ShipmentReader(shipment, tree, policy, conversation_began).read();
}

}  // namespace proofgate::app
