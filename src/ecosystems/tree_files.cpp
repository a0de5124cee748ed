#include "ecosystems/tree_files.hpp"

namespace proofgate::ecosystems {

void read_each(const source::Tree& tree, const Paths& paths,
               const std::function<void(const std::string& path, std::string content)>& visit,
               std::uint64_t max_file_bytes) {
  constexpr std::uint64_t k_header_bytes = 300;
  std::vector<std::string> batch;
  std::uint64_t bytes = 0;
  const auto read_batch = [&] {
    for (auto& [path, content] : tree.read_all(std::exchange(batch, {}))) visit(path, std::move(content));
    bytes = 0;
  };
  for (const std::string& path : paths) {
    const auto entry = tree.entries().find(path);
    // A link's size says nothing of its target's, which is read under its own name.
    if (entry == tree.entries().end() || entry->second.kind != source::EntryKind::file ||
        entry->second.size > max_file_bytes)
      continue;
    batch.push_back(path);
    bytes += entry->second.size + k_header_bytes;
    if (bytes > source::Tree::k_max_read_bytes / 2) read_batch();
  }
  read_batch();
}

}  // namespace proofgate::ecosystems
