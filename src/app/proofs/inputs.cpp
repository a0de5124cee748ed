#include "app/proofs/inputs.hpp"

#include <re2/set.h>

#include "base/hash.hpp"
#include "runner/recipe.hpp"

namespace proofgate::app {
namespace {

std::string identity_of(const source::TreeEntry& entry) {
  return fmt::format("{} {} {}", std::to_underlying(entry.kind), entry.is_executable, entry.object);
}

// Which of the projects' folders are named in which. The empty folder stands for the files outside all others.
class FolderMentions {
 public:
  explicit FolderMentions(const std::set<std::string>& folders) : folders_(folders.rbegin(), folders.rend()) {
    std::erase(folders_, "");
    // As a step of a path, as a whole string, or after `cd`.
    for (const std::string& folder : folders_) {
      const std::string name = RE2::QuoteMeta(source::file_name_of(folder));
      patterns_.Add(fmt::format(R"((?:/|\bcd\s+){0}(?:[^\w.-]|$)|(?:^|[^\w.-]){0}/|["'`]{0}["'`])", name), nullptr);
    }
    patterns_.Compile();
  }

  void read(const source::Tree& tree) {
    for (const runner::RecipeEntry& entry : runner::read_recipe(tree)) {
      note(entry.folder, entry.commands.build.value_or("") + "\n" + entry.commands.test.value_or(""));
      for (const auto& [name, value] : entry.commands.environment) note(entry.folder, value);
    }
    std::vector<std::string> batch;
    std::uint64_t bytes = 0;
    const auto read_batch = [&] {
      for (const auto& [path, text] : tree.read_all(std::exchange(batch, {}))) note(path, text);
      bytes = 0;
    };
    for (const auto& [path, entry] : tree.entries()) {
      if (entry.kind == source::EntryKind::link) named_[owner_of(path)].insert(folders_.begin(), folders_.end());
      const bool may_name = entry.kind == source::EntryKind::file && entry.size <= base::k_mib &&
                            !path.ends_with(".md") && path != runner::k_recipe_file &&
                            !(path.starts_with(".git") && owner_of(path).empty());
      if (!may_name || !read_.emplace(path, entry.object).second) continue;
      batch.push_back(path);
      bytes += entry.size;
      if (bytes > source::Tree::k_max_read_bytes / 2) read_batch();
    }
    read_batch();
  }

  std::set<std::string> unread_by(const std::string& project) {
    std::set<std::string> unread(folders_.begin(), folders_.end());
    for (std::vector<std::string> waiting{project}; !waiting.empty();) {
      const std::string folder = std::move(waiting.back());
      waiting.pop_back();
      std::erase_if(unread, [&](const std::string& other) {
        const bool is_read = source::is_within(other, folder) || source::is_within(folder, other) ||
                             named_[folder].contains(other) || named_[""].contains(other);
        if (is_read) waiting.push_back(other);
        return is_read;
      });
    }
    return unread;
  }

 private:
  std::string owner_of(const std::string& path) const {
    const auto found =
        std::ranges::find_if(folders_, [&](const std::string& folder) { return source::is_within(path, folder); });
    return found == folders_.end() ? "" : *found;
  }

  void note(const std::string& path, const std::string& text) {
    std::vector<int> matches;
    RE2::Set::ErrorInfo error{};
    auto& named = named_[owner_of(path)];
    patterns_.Match(text, &matches, &error);
    if (error.kind != RE2::Set::kNoError) named.insert(folders_.begin(), folders_.end());
    for (const int match : matches) named.insert(folders_.at(match));
  }

  // Each before those above it.
  std::vector<std::string> folders_;
  RE2::Set patterns_{RE2::Latin1, RE2::UNANCHORED};
  std::map<std::string, std::set<std::string>> named_;
  std::set<std::pair<std::string, std::string>> read_;
};

}  // namespace

bool Inputs::holds(const std::string& path) const {
  return std::ranges::none_of(unread_, [&](const std::string& folder) { return source::is_within(path, folder); });
}

std::string Inputs::hash_in(const source::Tree& tree) const {
  std::string listing;
  for (const auto& [path, entry] : tree.entries()) {
    if (holds(path)) listing += fmt::format("{} {}\n", identity_of(entry), path);
  }
  return base::sha256_hex(listing);
}

proof::Changes Inputs::changes_between(const source::Tree& base, const source::Tree& change) const {
  proof::Changes changes;
  for (const auto& [one, other, own] :
       {std::tuple{&base, &change, &changes.removed}, {&change, &base, &changes.added}}) {
    for (const auto& [path, entry] : one->entries()) {
      const auto found = other->entries().find(path);
      const bool is_own = found == other->entries().end();
      if (!holds(path) || (!is_own && identity_of(found->second) == identity_of(entry))) continue;
      changes.paths.insert(path);
      if (is_own) own->insert(path);
    }
  }
  return changes;
}

std::map<std::string, Inputs> inputs_of_projects(const std::set<std::string>& folders, const source::Tree& base,
                                                 const source::Tree& change) {
  FolderMentions mentions(folders);
  mentions.read(base);
  mentions.read(change);
  std::map<std::string, Inputs> inputs;
  for (const std::string& folder : folders) inputs.emplace(folder, mentions.unread_by(folder));
  return inputs;
}

}  // namespace proofgate::app
