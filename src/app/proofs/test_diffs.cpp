#include "app/proofs/test_diffs.hpp"

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::app {

std::vector<proof::FileDiff> diffs_of(const proof::Files& paths, const source::Tree& base, const source::Tree& change,
                                      const base::Cache& cache, const base::Deadline& deadline) {
  constexpr std::size_t k_max_diffs = 20;
  constexpr std::size_t k_max_diff_units = 8000;
  const auto is_large_in = [](const source::Tree& tree, const std::string& path) {
    return tree.contains(path) && tree.entries().at(path).size > base::k_mib;
  };
  std::vector<proof::FileDiff> diffs;
  for (const std::string& path : paths) {
    if (diffs.size() == k_max_diffs) break;
    std::string text = "It is too large to show.";
    if (!is_large_in(base, path) && !is_large_in(change, path)) {
      // The two commits may lie in different repositories.
      const base::Cache::Draft folder(cache);
      base::write_file(folder.path() / "base", base.read(path).value_or(""));
      base::write_file(folder.path() / "change", change.read(path).value_or(""));
      base::Command diff = source::Git(folder.path() / "none", source::Git::Reach::disk_only)
                               .command({"diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color",
                                         "--unified=2", "base", "change"});
      diff.directory = folder.path();
      const std::string output = base::run_process(diff, deadline).output;
      text =
          output.contains("\n@@") ? output.substr(output.find("\n@@") + 1) : "It is no text, or only its mode differs.";
    }
    diffs.push_back(
        {base::printable(path), std::string(base::head(evidence::redact(base::printable(text)), k_max_diff_units))});
  }
  return diffs;
}

}  // namespace proofgate::app
