#include "source/tree.hpp"

#include "base/text.hpp"
#include "source/object_batch.hpp"

namespace proofgate::source {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

bool can_be_checked_out(std::string_view path) {
  return !path.contains('\n') && std::ranges::none_of(base::split(path, '/'), [](std::string_view part) {
    return part.empty() || part == "." || part == ".." || base::ascii_lower(part) == ".git";
  });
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

std::size_t innermost_part(const std::vector<TreePart>& parts, std::string_view path) {
  std::size_t at = parts.size() - 1;
  while (!is_within(path, parts[at].folder)) --at;
  return at;
}

}  // namespace

Tree::Tree(StoredCommit stored, const SizeLimits& limits, const base::Deadline& deadline) : deadline_(deadline) {
  add_part({std::move(stored)}, limits);
}

void Tree::add_part(TreePart part, const SizeLimits& limits) {
  entries_.erase(part.folder);
  const StoredCommit& stored = parts_->emplace_back(std::move(part)).stored;
  base::Command list = stored.git.command({"ls-tree", "-r", "-t", "-l", "-z", "--full-tree", stored.commit});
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
    : parts_(outer.parts_), folder_(path_below(outer.folder_, inner)), top_(&outer.top()), deadline_(outer.deadline_) {
  for (const std::string& path : outer.paths_in(inner)) {
    const TreeEntry& entry = outer.entries_.at(path);
    entries_.emplace_hint(entries_.end(), relative_to(path, inner), entry);
    total_bytes_ += entry.size;
  }
}

Tree Tree::below(const std::string& inner) const { return {*this, inner}; }

// A record is "MODE TYPE OBJECT SIZE<tab>PATH", with the size padded on its left.
void Tree::add_entry(std::string_view record, const SizeLimits& limits) {
  TreePart& part = parts_->back();
  const auto [details, own_path] = base::cut(record, "\t");
  const std::string path = path_below(part.folder, own_path);
  const auto fields = base::split(details, ' ');
  const std::string_view type = fields.at(1);
  if (!can_be_checked_out(own_path)) {
    throw Inconclusive(Reason::no_supported_skill, "The commit holds a path that cannot be checked out: {}", path);
  }
  if (type == "tree") {
    part.folder_objects.emplace_back(fields.at(2));
    return;
  }
  const auto size = type == "commit" ? 0 : base::parse_number<std::uint64_t>(fields.back());
  if (!size)
    throw Inconclusive(Reason::source_unavailable, "The repository lacks the content of {}; fetch it in full.", path);
  const EntryKind blob_kind = fields.at(0) == "120000" ? EntryKind::link : EntryKind::file;
  const TreeEntry entry{type == "commit" ? EntryKind::submodule : blob_kind, std::string(fields.at(2)), *size,
                        parts_->size() - 1, fields.at(0) == "100755"};
  if (!entries_.emplace(path, entry).second) {
    throw Inconclusive(Reason::no_supported_skill, "The commit holds the path {} twice.", path);
  }
  if (entry.kind == EntryKind::submodule) part.pins.emplace(path, entry.object);
  if (entry.kind == EntryKind::link) part.links.emplace(path, entry);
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

std::size_t Tree::part_of(std::string_view path) const { return innermost_part(*parts_, path_below(folder_, path)); }

std::map<std::string, std::string> Tree::read_all(std::span<const std::string> paths) const {
  deadline_.check();
  ObjectBatch batch;
  std::optional<std::map<std::string, std::string>> targets;
  for (const std::string& path : paths) {
    const auto entry = entries_.find(path);
    if (entry == entries_.end() || entry->second.kind == EntryKind::submodule) continue;
    if (entry->second.kind == EntryKind::file) {
      batch.ask(path, parts_->at(entry->second.part).stored.git, entry->second.object);
      continue;
    }
    if (!targets) targets = link_targets();
    const auto real = follow_links(path_below(folder_, path), *targets);
    if (!real || !can_be_checked_out(*real) || real->contains('\0')) continue;
    const TreePart& part = parts_->at(innermost_part(*parts_, *real));
    batch.ask(path, part.stored.git, part.stored.commit + ":" + relative_to(*real, part.folder));
  }
  return batch.read(k_max_read_bytes, deadline_);
}

std::map<std::string, std::string> Tree::link_targets() const {
  constexpr std::uint64_t k_max_target_bytes = 4096;
  ObjectBatch batch;
  for (const TreePart& part : *parts_) {
    for (const auto& [path, entry] : part.links) {
      if (entry.size < k_max_target_bytes) batch.ask(path, part.stored.git, entry.object);
    }
  }
  return batch.read(k_max_read_bytes, deadline_);
}

std::optional<std::string> Tree::read(const std::string& path) const {
  auto contents = read_all({&path, 1});
  if (contents.empty()) return std::nullopt;
  return std::move(contents.begin()->second);
}

std::map<std::string, std::string> Tree::folder_links() const {
  std::map<std::string, std::string> targets;
  for (const auto& [path, target] : link_targets()) {
    if (is_within(path, folder_)) targets.emplace(relative_to(path, folder_), target);
  }
  std::map<std::string, std::string> links;
  for (const auto& [path, target] : targets) {
    deadline_.check();
    const auto real = follow_links(path, targets);
    if (!real || is_within(path, *real)) continue;
    const auto first = entries_.lower_bound(*real + "/");
    if (first != entries_.end() && is_within(first->first, *real)) links.emplace(path, *real);
  }
  return links;
}

std::chrono::sys_seconds Tree::commit_time() const {
  const std::string line = Git::output(
      parts_->front().stored.git.command({"rev-list", "--timestamp", "--no-walk", commit(), "--"}), deadline_);
  return std::chrono::sys_seconds(
      std::chrono::seconds(base::parse_number<std::uint32_t>(base::cut(line, " ").first).value_or(0)));
}

void Tree::write_pack(int descriptor, std::size_t part) const {
  const auto& [git, id, cached] = parts_->at(part).stored;
  // No search for deltas and no compression: the pack only crosses into the sandbox.
  base::Command pack = git.command({"pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0"});
  pack.input = fmt::format("{}\n{}", id, Git::output(git.command({"rev-parse", id + "^{tree}"}), deadline_));
  for (const std::string& object : parts_->at(part).folder_objects) pack.input += object + "\n";
  for (const auto& [path, entry] : entries_) {
    if (entry.part == part && entry.kind != EntryKind::submodule) pack.input += entry.object + "\n";
  }
  pack.output_descriptor = descriptor;
  Git::output(pack, deadline_);
}

}  // namespace proofgate::source
