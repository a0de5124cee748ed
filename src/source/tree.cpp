#include "source/tree.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::source {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

bool can_be_checked_out(std::string_view path) {
  return !path.contains('\n') && std::ranges::none_of(base::split(path, '/'), [](std::string_view part) {
    return part.empty() || part == "." || part == ".." || base::ascii_lower(part) == ".git";
  });
}

// One answer of `git cat-file --batch`: its type, its content, and what follows it.
struct BatchAnswer {
  std::string_view type;
  std::string_view content;
  std::string_view rest;
};

BatchAnswer next_answer(std::string_view output) {
  const auto [header, rest] = base::cut(output, "\n");
  const auto size = base::parse_number<std::size_t>(base::cut(header, " ").second);
  if (!size || *size >= rest.size()) return {"missing", {}, rest};
  return {base::cut(header, " ").first, rest.substr(0, *size), rest.substr(*size + 1)};
}

// Where a path really is, as the kernel would follow it. Nothing if it leaves the tree, or goes round in circles.
std::optional<std::string> follow_links(std::string path, const std::map<std::string, std::string>& targets) {
  constexpr int k_max_links = 40;
  std::string real;
  for (int followed = 0; !path.empty();) {
    const std::string name(base::cut(path, "/").first);
    path = std::string(base::cut(path, "/").second);
    if (name == "..") {
      if (real.empty()) return std::nullopt;
      real = folder_of(real);
    } else if (const auto link = targets.find(path_below(real, name)); link != targets.end()) {
      if (link->second.starts_with('/') || ++followed > k_max_links) return std::nullopt;
      path = path_below(link->second, path);
    } else if (name != ".") {
      real = path_below(real, name);
    }
  }
  return real;
}

}  // namespace

Tree::Tree(Git git, std::string commit, const SizeLimits& limits, const base::Deadline& deadline,
           std::optional<base::Cache::Entry> cached)
    : git_(std::move(git)), commit_(std::move(commit)), deadline_(deadline), cached_(std::move(cached)) {
  base::Command list = git_.command({"ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit_});
  list.max_output_bytes = 512 * limits.files + base::k_mib;
  try {
    const std::string listing = Git::output(list, deadline_);
    for (const std::string_view record : base::split(listing, '\0')) {
      if (!record.empty()) add_entry(record, limits);
    }
  } catch (const base::OutputTooLarge&) {
    throw Inconclusive(Reason::file_count_limit_exceeded,
                       "The commit has too many files; raise limits.repository_files.");
  }
}

Tree::Tree(const Tree& outer, const std::string& inner)
    : git_(outer.git_),
      commit_(outer.commit_),
      folder_(path_below(outer.folder_, inner)),
      top_(&outer.top()),
      deadline_(outer.deadline_) {
  for (const std::string& path : outer.paths_in(inner)) {
    const TreeEntry& entry = outer.entries_.at(path);
    entries_.emplace_hint(entries_.end(), relative_to(path, inner), entry);
    total_bytes_ += entry.size;
  }
}

Tree Tree::below(const std::string& inner) const { return {*this, inner}; }

// A record is "MODE TYPE OBJECT SIZE<tab>PATH", with the size padded on its left.
void Tree::add_entry(std::string_view record, const SizeLimits& limits) {
  const auto [details, path] = base::cut(record, "\t");
  const auto fields = base::split(details, ' ');
  const std::string_view type = fields.at(1);
  if (!can_be_checked_out(path)) {
    throw Inconclusive(Reason::no_supported_skill, "The commit holds a path that cannot be checked out: {}", path);
  }
  if (type == "tree") {
    folder_objects_.emplace_back(fields.at(2));
    return;
  }
  const auto size = type == "commit" ? 0 : base::parse_number<std::uint64_t>(fields.back());
  if (!size)
    throw Inconclusive(Reason::source_unavailable, "The repository lacks the content of {}; fetch it in full.", path);
  const EntryKind blob_kind = fields.at(0) == "120000" ? EntryKind::link : EntryKind::file;
  const TreeEntry entry{type == "commit" ? EntryKind::submodule : blob_kind, std::string(fields.at(2)), *size};
  if (!entries_.emplace(path, entry).second) {
    throw Inconclusive(Reason::no_supported_skill, "The commit holds the path {} twice.", path);
  }
  total_bytes_ += *size;
  if (entries_.size() > limits.files) {
    throw Inconclusive(Reason::file_count_limit_exceeded,
                       "The commit has more than {} files; raise limits.repository_files.", limits.files);
  }
  if (total_bytes_ > limits.bytes) {
    throw Inconclusive(Reason::repository_limit_exceeded, "The commit holds more than {}; raise limits.repository_mib.",
                       base::format_bytes(limits.bytes));
  }
}

std::vector<std::string> Tree::paths_in(const std::string& folder) const {
  deadline_.check();
  const std::string prefix = folder.empty() ? "" : folder + "/";
  std::vector<std::string> paths;
  for (auto entry = entries_.lower_bound(prefix); entry != entries_.end() && entry->first.starts_with(prefix);
       ++entry) {
    paths.push_back(entry->first);
  }
  return paths;
}

std::map<std::string, std::string> Tree::read_all(std::span<const std::string> paths) const {
  return read_objects(paths, true);
}

std::map<std::string, std::string> Tree::read_objects(std::span<const std::string> paths, bool follows_links) const {
  deadline_.check();
  base::Command batch = git_.command({"cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"});
  batch.max_output_bytes = k_max_read_bytes;
  std::vector<std::string> asked;
  for (const std::string& path : paths) {
    const auto entry = entries_.find(path);
    if (entry == entries_.end() || entry->second.kind == EntryKind::submodule) continue;
    batch.input += (follows_links && entry->second.kind == EntryKind::link ? commit_ + ":" + path_below(folder_, path)
                                                                           : entry->second.object) +
                   "\n";
    asked.push_back(path);
  }
  if (asked.empty()) return {};

  std::string output;
  try {
    output = Git::output(batch, deadline_);
  } catch (const base::OutputTooLarge&) {
    throw Inconclusive(Reason::repository_limit_exceeded,
                       "The commit's lockfile, manifests or local dependencies are larger than the limit of {}.",
                       base::format_bytes(k_max_read_bytes));
  }
  std::map<std::string, std::string> contents;
  std::string_view rest = output;
  for (const std::string& path : asked) {
    const BatchAnswer answer = next_answer(rest);
    if (answer.type == "blob") contents.emplace(path, answer.content);
    rest = answer.rest;
  }
  return contents;
}

std::optional<std::string> Tree::read(const std::string& path) const {
  auto contents = read_all({&path, 1});
  if (contents.empty()) return std::nullopt;
  return std::move(contents.begin()->second);
}

std::map<std::string, std::string> Tree::folder_links() const {
  constexpr std::uint64_t k_max_target_bytes = 4096;
  std::vector<std::string> paths;
  for (const auto& [path, entry] : entries_) {
    if (entry.kind == EntryKind::link && entry.size < k_max_target_bytes) paths.push_back(path);
  }
  const auto targets = read_objects(paths, false);
  std::map<std::string, std::string> links;
  for (const std::string& path : paths) {
    deadline_.check();
    const auto real = follow_links(path, targets);
    if (!real || is_within(path, *real)) continue;
    const auto first = entries_.lower_bound(*real + "/");
    if (first != entries_.end() && is_within(first->first, *real)) links.emplace(path, *real);
  }
  return links;
}

std::chrono::sys_seconds Tree::commit_time() const {
  const std::string line =
      Git::output(git_.command({"rev-list", "--timestamp", "--no-walk", commit_, "--"}), deadline_);
  return std::chrono::sys_seconds(
      std::chrono::seconds(base::parse_number<std::uint32_t>(base::cut(line, " ").first).value_or(0)));
}

void Tree::write_pack(int descriptor) const {
  // No search for deltas and no compression: the pack only crosses into the sandbox.
  base::Command pack = git_.command({"pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0"});
  pack.input = fmt::format("{}\n{}", commit_, Git::output(git_.command({"rev-parse", commit_ + "^{tree}"}), deadline_));
  for (const std::string& object : folder_objects_) pack.input += object + "\n";
  for (const auto& [path, entry] : entries_) {
    if (entry.kind != EntryKind::submodule) pack.input += entry.object + "\n";
  }
  pack.output_descriptor = descriptor;
  Git::output(pack, deadline_);
}

}  // namespace proofgate::source
