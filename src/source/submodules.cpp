#include "source/submodules.hpp"

#include "base/text.hpp"
#include "source/address.hpp"

namespace proofgate::source {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr std::size_t k_max_submodules = 256;
constexpr const char* k_local_advice =
    "Verify a clone on your own machine, after `git submodule update --init --recursive`.";

struct Declared {
  std::string name;
  std::string path;
  std::string url;
  std::string update;
};

// By path. Git reads the file, so it means what it means to git.
std::map<std::string, Declared> read_gitmodules(const Tree& tree, const std::string& folder,
                                                const base::Deadline& deadline) {
  static const RE2 setting(R"((?s)submodule\.([^\n]*)\.(path|url|update)\n(.*))", RE2::Latin1);
  const std::string file = path_below(folder, ".gitmodules");
  base::Command list = Git({}, Git::Reach::disk_only).command({"config", "--file=-", "--no-includes", "-z", "--list"});
  list.input = base::without_bom(tree.read(file).value_or(""));
  const auto listed = base::run_process(list, deadline);
  if (!listed.ok())
    throw Inconclusive(Reason::submodules_unsupported, "Mend {}, which git cannot read: {}", file, listed.complaint());
  std::map<std::string, Declared> by_name;
  for (const std::string_view record : base::split(listed.output, '\0')) {
    std::string name;
    std::string key;
    std::string value;
    if (!RE2::FullMatch(record, setting, &name, &key, &value)) continue;
    Declared& declared = by_name[name];
    declared.name = name;
    (key == "path" ? declared.path : key == "url" ? declared.url : declared.update) = value;
  }
  std::map<std::string, Declared> by_path;
  for (const auto& [name, declared] : by_name) {
    if (const auto path = read_folder(declared.path)) by_path.emplace(path_below(folder, *path), declared);
  }
  return by_path;
}

class SubmoduleWalk {
 public:
  SubmoduleWalk(Tree& tree, const Location& location, const SourceOptions& options, const base::Cache& cache,
                const base::Deadline& deadline)
      : tree_(tree), location_(location), options_(options), cache_(cache), deadline_(deadline) {}

  void add_all() {
    // The list grows while we go.
    for (std::size_t next = 0; next < tree_.parts().size();) {
      const TreePart parent = tree_.parts()[next++];
      if (parent.pins.empty()) continue;
      const auto declared = read_gitmodules(tree_, parent.folder, deadline_);
      for (const auto& [path, commit] : parent.pins) {
        const auto found = declared.find(path);
        if (found == declared.end() || found->second.url.empty()) {
          throw Inconclusive(Reason::submodules_unsupported,
                             "{} is a submodule, and .gitmodules has no URL for it. Add one, or `git rm --cached` it.",
                             path);
        }
        if (found->second.update != "none") add(parent, found->second, path, commit);
      }
    }
  }

 private:
  // Of the repositories on this machine, only the operator's own may lead to further ones.
  bool is_local(const TreePart& part) const { return location_.is_local() && part.url.empty(); }

  void add(const TreePart& parent, const Declared& declared, const std::string& path, const std::string& commit) {
    if (tree_.parts().size() > k_max_submodules) {
      throw Inconclusive(Reason::repository_limit_exceeded, "The commit has more than {} submodules.",
                         k_max_submodules);
    }
    if (is_local(parent)) {
      for (const fs::path& folder : own_copies(parent, declared, path)) {
        const Git git = Git(folder, Git::Reach::disk_only).ignoring_working_tree();
        if (git.find_commit(commit, deadline_) == commit) return tree_.add_part({{git, commit}, path}, options_.limits);
      }
    }
    const bool is_relative = declared.url.starts_with("./") || declared.url.starts_with("../");
    const Address address = is_relative ? address_of(parent).follow(declared.url) : Address::parse(declared.url);
    const auto url = address.github_url(options_.mirror);
    if (!url) {
      throw Inconclusive(Reason::submodules_unsupported,
                         "The submodule {} is {}, and Proofgate fetches only repositories on GitHub. {}", path,
                         address.place(), k_local_advice);
    }
    if (!options_.fetches_submodules) return;
    tree_.add_part({fetch(*url, path, commit), path, *url}, options_.limits);
  }

  std::vector<fs::path> own_copies(const TreePart& parent, const Declared& declared, const std::string& path) const {
    std::vector<fs::path> folders{location_.folder / path / ".git"};
    const auto name = read_folder(declared.name);
    if (!name) return folders;
    // They differ in a linked working tree.
    const std::string own =
        parent.stored.git.run({"rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"}, deadline_)
            .output;
    for (const fs::path folder : base::lines(own)) folders.push_back(folder / "modules" / *name);
    return folders;
  }

  Address address_of(const TreePart& part) const {
    if (!is_local(part)) return Address::parse(part.url.empty() ? location_.github_url : part.url);
    return Address::parse(part.stored.git.run({"config", "remote.origin.url"}, deadline_).output);
  }

  StoredCommit fetch(const std::string& url, const std::string& path, const std::string& commit) const {
    try {
      return open_repository({.github_url = url}, options_, cache_, deadline_)
          ->find_pinned(commit, History::none, deadline_);
    } catch (const Inconclusive& refusal) {
      const bool is_absent = refusal.reason() == Reason::ref_not_found;
      throw Inconclusive(is_absent ? Reason::submodules_unsupported : refusal.reason(), "The submodule {}: {} {}", path,
                         refusal.what(), is_absent ? k_local_advice : "");
    }
  }

  Tree& tree_;
  const Location& location_;
  const SourceOptions& options_;
  const base::Cache& cache_;
  const base::Deadline& deadline_;
};

}  // namespace

void add_submodules(Tree& tree, const Location& location, const SourceOptions& options, const base::Cache& cache,
                    const base::Deadline& deadline) {
  tree.set_mirror(options.mirror);
  try {
    SubmoduleWalk(tree, location, options, cache, deadline).add_all();
  } catch (const Inconclusive& refusal) {
    tree.set_refusal(refusal);
  }
}

}  // namespace proofgate::source
