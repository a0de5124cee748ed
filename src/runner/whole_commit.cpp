#include "runner/whole_commit.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::runner {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

void refuse_submodules(const source::Tree& tree) {
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.kind != source::EntryKind::submodule) continue;
    throw Inconclusive(Reason::submodules_unsupported,
                       "{} is a submodule. Its files are not in this commit, and Proofgate contacts no host that a "
                       "repository names.",
                       path);
  }
}

// An attribute alone does no harm: only a pointer stands for content that is missing.
void refuse_lfs_pointers(const source::Tree& tree) {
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

}  // namespace

void require_whole_commit(const source::Tree& tree) {
  refuse_submodules(tree);
  refuse_lfs_pointers(tree);
}

}  // namespace proofgate::runner
