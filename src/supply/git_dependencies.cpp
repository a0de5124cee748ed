#include "supply/git_dependencies.hpp"

#include <fcntl.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "sandbox/identity.hpp"
#include "source/address.hpp"
#include "source/submodules.hpp"
#include "supply/address.hpp"

namespace proofgate::supply {
namespace {

using evidence::Inconclusive;
using evidence::Reason;
using source::Git;

constexpr const char* k_git_folder = "/proofgate/git";
constexpr std::size_t k_max_git_dependencies = 1000;

// The commit that is verified exists, so what is not found is a fault of its dependency's.
template <typename Attempt>
auto on_behalf_of(const GitDependency& dependency, const Attempt& attempt) {
  try {
    return attempt();
  } catch (const Inconclusive& refusal) {
    throw Inconclusive(refusal.reason() == Reason::ref_not_found ? Reason::non_registry_dependency : refusal.reason(),
                       "The dependency {}: {}", dependency.name, refusal.what());
  }
}

// With its history, which Cargo and uv insist on, and nothing else of the repository that it is read from.
void copy_commit(const source::StoredCommit& from, const fs::path& folder, const Context& context) {
  const auto ask = [&](std::initializer_list<std::string> arguments) {
    return Git::output(from.git.command(arguments), context.deadline);
  };
  const fs::path pack = folder / fmt::format("objects/pack/pack-{}.pack", from.commit);
  if (exists(pack)) return;
  base::write_file(pack, "");
  const base::Fd file = base::Fd::open(pack, O_WRONLY);
  base::Command write = from.git.command({"pack-objects", "--stdout", "--quiet", "--revs"});
  write.input = from.commit + "\n";
  write.output_descriptor = file.get();
  write.max_file_bytes = context.source.limits.bytes;
  const auto written = base::run_process(write, context.deadline);
  if (base::disk_usage(folder.parent_path().parent_path()) >= context.source.limits.bytes) {
    throw Inconclusive(Reason::repository_limit_exceeded,
                       "With its history it takes the git dependencies past {}; raise limits.repository_mib.",
                       base::format_bytes(context.source.limits.bytes));
  }
  if (!written.ok()) throw Inconclusive(Reason::source_unavailable, "git cannot read it: {}", written.complaint());
  Git::output(Git(folder, Git::Reach::disk_only).command({"index-pack", pack}), context.deadline);
  if (base::trim(ask({"rev-parse", "--is-shallow-repository"})) == "true") {
    base::write_file(folder / "shallow", base::read_file_if_present(folder / "shallow").value_or("") +
                                             ask({"rev-list", "--max-parents=0", from.commit, "--"}));
  }
}

// Tools ask for a commit by the ref that led to it, and know no better than we whether that is a branch or a tag.
void add_refs(const GitDependency& dependency, const fs::path& folder, const base::Deadline& deadline) {
  static const RE2 short_id("[[:xdigit:]]{7,40}");
  const Git git(folder, Git::Reach::disk_only);
  const std::string pinned = "refs/heads/pinned-" + dependency.commit;
  Git::output(git.command({"update-ref", pinned, dependency.commit}), deadline);
  if (dependency.ref.empty() || !git.find_commit("HEAD", deadline))
    base::write_file(folder / "HEAD", "ref: " + pinned + "\n");
  if (dependency.ref.empty() || RE2::FullMatch(dependency.ref, short_id)) return;
  for (const char* kind : {"refs/heads/", "refs/tags/"}) {
    // One that git refuses is no ref's name, and the tool will say so.
    git.run(
        {"update-ref", dependency.ref.starts_with("refs/") ? dependency.ref : kind + dependency.ref, dependency.commit},
        deadline);
  }
}

std::string git_settings(const std::vector<GitDependency>& dependencies) {
  // Git takes submodules from a folder only when told to.
  std::string text = fmt::format("[protocol \"file\"]\nallow = always\n[url \"file://{}/\"]\n", k_git_folder);
  for (const char* github : {"https://github.com/", "http://github.com/", "git://github.com/",
                             "git@github.com:", "ssh://git@github.com/", "git+ssh://git@github.com/"})
    text += fmt::format("insteadOf = {}\n", github);
  for (const GitDependency& dependency : dependencies) {
    std::string_view address = dependency.address;
    while (address.ends_with('/')) address.remove_suffix(1);
    if (address.ends_with(".git")) address.remove_suffix(4);
    text += fmt::format("[url \"file://{}/{}\"]\ninsteadOf = \"{}\"\n", k_git_folder,
                        evidence::repository_name(dependency.url), address);
  }
  return text;
}

}  // namespace

GitDependency GitDependency::read(std::string name, std::string_view address, std::string ref,
                                  const std::string& commit, const source::Tree& tree) {
  static const RE2 plain(R"([^\x00-\x20"\\]*)", RE2::Latin1);
  const auto parsed = source::Address::parse(address);
  const auto url = parsed.github_url(tree.mirror());
  if (!url || !RE2::FullMatch(address, plain) || !RE2::FullMatch(ref, plain)) {
    throw Inconclusive(Reason::non_registry_dependency,
                       "{} comes from {}, and Proofgate fetches only repositories on GitHub. Depend on a published "
                       "version, or commit its files.",
                       name, address_to_show(std::string(address)));
  }
  std::string id = base::ascii_lower(commit.empty() ? ref : commit);
  if (!evidence::is_commit(id) && !commit.empty())
    throw Inconclusive(Reason::damaged_lockfile, "The lockfile has no whole commit id for {}; write it again.", name);
  if (address.starts_with("git+")) address.remove_prefix(4);
  return {std::move(name), std::string(address), *url, std::move(ref), evidence::is_commit(id) ? id : ""};
}

GitDependencies::GitDependencies(std::vector<GitDependency> wanted, const Context& context)
    : all_(std::move(wanted)), context_(context) {
  if (all_.size() > k_max_git_dependencies)
    throw Inconclusive(Reason::repository_limit_exceeded, "More than {} dependencies come from git.",
                       k_max_git_dependencies);
  for (GitDependency& dependency : all_) {
    if (!dependency.commit.empty()) continue;
    dependency.commit = on_behalf_of(dependency, [&] {
      try {
        return open(dependency)->resolve(dependency.ref.empty() ? "HEAD" : dependency.ref, context.deadline).commit;
      } catch (const base::UsageError& mistake) {
        throw Inconclusive(Reason::ref_not_found, "{}", mistake.what());
      }
    });
    // Some lockfiles have only the start of an id.
    is_pinned_ = is_pinned_ && dependency.ref.size() >= 7 && dependency.commit.starts_with(dependency.ref);
  }
}

std::unique_ptr<source::Repository> GitDependencies::open(const GitDependency& dependency) const {
  return source::open_repository({.github_url = dependency.url}, context_.source, context_.cache, context_.deadline);
}

Json GitDependencies::identity() const {
  Json json = Json::array();
  for (const auto& [name, address, url, ref, commit] : all_) json.push_back({address, url, ref, commit});
  // What is made of a private repository must not be found by a caller who could not fetch it.
  if (!all_.empty() && context_.source.may_log_in) json.push_back("login");
  return json;
}

void GitDependencies::sign_in(evidence::Dependencies& dependencies) const {
  for (const GitDependency& dependency : all_) dependencies.commits.insert(dependency.url + "#" + dependency.commit);
  dependencies.is_pinned = dependencies.is_pinned && is_pinned_;
}

source::Tree GitDependencies::files_of(const GitDependency& dependency) const {
  return on_behalf_of(dependency, [&] {
    source::Tree tree(open(dependency)->find_pinned(dependency.commit, source::History::none, context_.deadline),
                      context_.source.limits, context_.deadline);
    add_submodules(tree, {.github_url = dependency.url}, context_.source, context_.cache, context_.deadline);
    if (const auto& refusal = tree.refusal()) throw Inconclusive(*refusal);
    return tree;
  });
}

std::string GitDependencies::archive_of(const source::Tree& files) const {
  const Git& git = files.parts().front().stored.git;
  base::Command archive = git.command({"archive", "--format=tgz", "--prefix=package/",
                                       files.commit() + (files.folder().empty() ? "" : ":" + files.folder())});
  git.turn_off_filters(archive, context_.deadline);
  try {
    return Git::output(archive, context_.deadline);
  } catch (const base::OutputTooLarge&) {
    throw Inconclusive(Reason::repository_limit_exceeded,
                       "A dependency from git packs to more than {}; take it from a registry.",
                       base::format_bytes(archive.max_output_bytes));
  }
}

void GitDependencies::offer(sandbox::Layout& layout) {
  if (all_.empty()) return;
  offered_ = std::make_unique<base::Cache::Draft>(context_.cache);
  const fs::path top = offered_->path() / "git";
  std::vector<GitDependency> offers;
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  for (const GitDependency& dependency : all_) {
    if (!seen.emplace(dependency.address, dependency.ref, dependency.commit).second) continue;
    context_.note(fmt::format("Fetching {} at {}", dependency.url, dependency.commit));
    offers.push_back(dependency);
    const source::Tree tree = files_of(dependency);
    for (const source::TreePart& part : std::span(tree.parts()).subspan(1))
      offers.push_back({dependency.name, part.url, part.url, part.stored.commit, part.stored.commit});
  }
  for (const GitDependency& offer : offers) {
    // Git adds the ending where an address lacks it.
    const fs::path folder = top / fmt::format("{}.git", evidence::repository_name(offer.url));
    create_directories(folder);
    Git::output(Git(folder, Git::Reach::disk_only).command({"init", "--quiet", "--bare", "--template="}),
                context_.deadline);
    on_behalf_of(offer, [&] {
      copy_commit(open(offer)->find_pinned(offer.commit, source::History::whole, context_.deadline), folder, context_);
    });
    add_refs(offer, folder, context_.deadline);
  }
  sandbox::give_to_job(top);
  layout.mounts[k_git_folder] = top;
  layout.files[fmt::format("{}/.gitconfig", sandbox::k_home_folder)] = git_settings(offers);
}

}  // namespace proofgate::supply
