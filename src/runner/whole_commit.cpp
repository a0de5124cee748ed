#include "runner/whole_commit.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::runner {

using evidence::Inconclusive;
using evidence::Reason;

// An attribute alone does no harm: only a pointer stands for content that is missing.
void require_whole_commit(const source::Tree& tree) {
  std::vector<std::string> attribute_files;
  std::vector<std::string> pointer_sized;
  for (const auto& [path, entry] : tree.entries()) {
    if (("/" + path).ends_with("/.gitattributes")) attribute_files.push_back(path);
    if (entry.size >= 120 && entry.size <= 300) pointer_sized.push_back(path);
  }
  const auto names_lfs = [](const auto& file) { return file.second.contains("filter=lfs"); };
  if (std::ranges::none_of(tree.read_all(attribute_files), names_lfs)) return;
  for (const auto& [path, content] : tree.read_all(pointer_sized)) {
    if (!content.starts_with("version https://git-lfs.")) continue;
    throw Inconclusive(Reason::git_lfs_unsupported, "{} is kept in Git LFS, so its content is not in this commit.",
                       path);
  }
}

std::string describe_commit(const source::Tree& tree) {
  std::string text = fmt::format("{} files, {}", tree.entries().size(), base::format_bytes(tree.total_bytes()));
  for (const source::TreePart& part : tree.parts()) {
    if (!part.folder.empty()) {
      text += fmt::format("\nSubmodule {} at {}, from {}", part.folder, part.stored.commit,
                          part.url.empty() ? "the local repository" : part.url);
    }
    for (const auto& [path, commit] : part.pins) {
      if (tree.contains(path)) text += fmt::format("\nSubmodule {} is empty, as .gitmodules asks", path);
    }
  }
  return text;
}

}  // namespace proofgate::runner
