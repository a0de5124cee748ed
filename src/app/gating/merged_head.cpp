#include "app/gating/merged_head.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "source/address.hpp"
#include "source/refs.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

constexpr std::chrono::seconds k_head_lookup_time{5};

// What gh would make of a folder. Where it could choose in more than one way, the answer is empty.
class GitHubCheckout {
 public:
  GitHubCheckout(const std::optional<fs::path>& place, const std::optional<std::string>& mirror,
                 const base::Deadline& deadline) {
    static const RE2 line(R"((\S+)\t(.*) \((?:fetch|push)\).*)");
    const auto top = place ? source::repository_around(*place) : std::nullopt;
    if (!top) return;
    const source::WorkingTree tree(*top, deadline);
    settings_ = tree.settings();
    branch_ = tree.branch();
    const std::string listing = source::Git::output(tree.command({"remote", "--verbose"}), deadline);
    for (const std::string_view each : base::lines(listing)) {
      std::string name;
      std::string address;
      if (RE2::FullMatch(each, line, &name, &address))
        remotes_.emplace_back(name, source::Address::parse(address).github_url(mirror).value_or(""));
    }
  }

  // The one that `gh repo set-default` chose, or the only one.
  std::string repository() const {
    std::vector<std::string> chosen;
    std::vector<std::string> all;
    for (const auto& [name, url] : remotes_) {
      all.push_back(url);
      const std::string choice = setting("remote." + name + ".gh-resolved");
      if (!choice.empty()) chosen.push_back(choice == "base" || url.empty() ? url : "https://github.com/" + choice);
    }
    return only_one_of(chosen.empty() ? all : chosen);
  }

  // The ref in that repository of the current branch's pull request.
  std::string current_ref(const std::string& repository) const {
    const std::string own = "refs/heads/" + branch_;
    std::string tracked = setting("branch." + branch_ + ".merge");
    std::vector<std::string> places{repository};
    for (const std::string& key :
         {"branch." + branch_ + ".remote", "branch." + branch_ + ".pushremote", std::string("remote.pushdefault")}) {
      if (!setting(key).empty()) places.push_back(url_of(setting(key)));
    }
    if (branch_.empty() || only_one_of(places).empty()) return "";
    if (source::pull_request_named(tracked)) return tracked;
    return tracked.empty() || tracked == own ? own : "";
  }

 private:
  static std::string only_one_of(const std::vector<std::string>& urls) {
    const auto is_first = [&](const std::string& url) { return evidence::is_same_repository(urls.front(), url); };
    return !urls.empty() && std::ranges::all_of(urls, is_first) ? urls.front() : "";
  }

  std::string setting(const std::string& name) const { return settings_.contains(name) ? settings_.at(name) : ""; }

  std::string url_of(const std::string& remote) const {
    std::vector<std::string> urls;
    for (const auto& [name, url] : remotes_) {
      if (name == remote) urls.push_back(url);
    }
    return only_one_of(urls);
  }

  std::map<std::string, std::string> settings_;
  std::string branch_;
  // Each has an address to fetch from and one to push to. That of another host is empty.
  std::vector<std::pair<std::string, std::string>> remotes_;
};

// With the pull request's ref, or its branch's. Nothing unless it is certainly the one that gh would find.
std::optional<source::Location> merged_location(const guard::Shipment& merge, const runner::Host& host,
                                                const base::Deadline& deadline) {
  const std::string& selector = merge.refspecs.at(0);
  if (selector.contains("://")) {
    const auto linked = source::parse_github(selector);
    return linked && source::pull_request_named(linked->ref.value_or("")) ? linked : std::nullopt;
  }
  // OWNER:BRANCH is a fork's branch, and the fork may have any name.
  if (selector == "$" || selector.contains(':') || base::variable("GH_HOST").value_or("github.com") != "github.com")
    return std::nullopt;
  const std::string named = merge.remote.empty() ? base::variable("GH_REPO").value_or("") : merge.remote;
  const GitHubCheckout checkout(named.empty() || selector.empty() ? merge.place : std::nullopt, host.source.mirror,
                                deadline);
  auto location = source::parse_github(named.empty() ? checkout.repository() : named);
  if (!location) return std::nullopt;
  std::string number;
  location->ref = RE2::FullMatch(selector, R"([#+]?0*(\d+))", &number) ? fmt::format("refs/pull/{}/head", number)
                  : selector.empty()                                   ? checkout.current_ref(location->github_url)
                                                                       : "refs/heads/" + selector;
  return location->ref->empty() ? std::nullopt : location;
}

std::string source_arguments(const source::Location& location) {
  const auto pull = source::pull_request_named(*location.ref);
  return pull ? fmt::format("{}/pull/{}", location.github_url, pull->value)
              : shell::quoted(shell::Words{{location.github_url}, {"--ref"}, {*location.ref}});
}

std::string pinning_advice(const std::string& commit) {
  return fmt::format("Use `gh pr merge --match-head-commit {}`", commit);
}

MergedHead look_up_head(source::Location location, const runner::Host& host, const base::Deadline& deadline) {
  location.may_log_in = true;
  const auto repository = host.open(location, deadline);
  MergedHead head{.commit = repository->resolve(*location.ref, deadline).commit, .source = source_arguments(location)};
  if (!repository->is_branch_tip(head.commit, deadline)) {
    // GitHub moves a pull request's ref some time after its branch.
    head.doubt =
        "The pull request's head is no branch's tip: it is a fork's, whose owner can replace it at any moment, "
        "or a push has not reached it yet. " +
        pinning_advice(head.commit);
  }
  return head;
}

MergedHead unknown_head(std::string_view cause) {
  return {.doubt = fmt::format("The pull request's head is not known, so no receipt can be matched to it. {} {} with "
                               "the whole id of a verified commit",
                               cause, pinning_advice("SHA"))};
}

MergedHead present_head(const guard::Shipment& merge, const runner::Host& host, const base::Deadline& deadline) {
  const auto location = merged_location(merge, host, deadline);
  if (const std::string pinned = base::ascii_lower(merge.required_head); evidence::is_commit(pinned))
    return {.commit = pinned, .source = location ? source_arguments(*location) : "PULL_REQUEST_URL"};
  if (const std::string& earlier = merge.doubt.empty() ? merge.prelude.acts : merge.doubt; !earlier.empty())
    return unknown_head(fmt::format("`{}` may change it.", base::head(earlier, 120)));
  if (!location) return unknown_head("The call does not show which pull request on GitHub is meant.");
  try {
    return look_up_head(*location, host, deadline.within(k_head_lookup_time));
  } catch (const base::Error& failure) {
    deadline.check();
    return unknown_head(failure.what());
  }
}

}  // namespace

MergedHead find_merged_head(const guard::Shipment& merge, const runner::Host& host, const base::Deadline& deadline) {
  MergedHead head = present_head(merge, host, deadline);
  if (merge.is_deferred && head.doubt.empty())
    head.doubt =
        "With --auto, GitHub merges later, with all that is pushed until then. Merge when the checks have passed";
  return head;
}

}  // namespace proofgate::app
