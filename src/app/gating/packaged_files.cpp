#include "app/gating/packaged_files.hpp"

#include "runner/build_output.hpp"

namespace proofgate::app {
namespace {

std::optional<std::vector<std::string>> packed_files(const runner::Catalog& catalog, const source::WorkingTree& tree,
                                                     const fs::path& folder) {
  // A folder may hold packages of several ecosystems, and the shipment does not say whose it is.
  std::optional<std::vector<std::string>> packed;
  for (const ecosystems::Ecosystem* ecosystem : catalog.all()) {
    auto files = ecosystem->packed_files(tree, folder);
    if (files) std::ranges::move(*files, std::back_inserter(packed ? *packed : packed.emplace()));
  }
  return packed;
}

std::vector<std::string> never_shipped(const runner::Catalog& catalog) {
  std::vector<std::string> patterns;
  for (const ecosystems::Ecosystem* ecosystem : catalog.all())
    std::ranges::move(ecosystem->never_shipped(), std::back_inserter(patterns));
  return patterns;
}

}  // namespace

std::vector<std::string> unverified_files(const runner::Catalog& catalog, const source::WorkingTree& tree,
                                          const fs::path& folder, bool is_package,
                                          const std::map<std::string, std::string>& build_output,
                                          const base::Deadline& deadline) {
  const auto in_built_folder = [&](const std::string& path) {
    const std::string parent = path.substr(0, path.rfind('/') + 1);
    const auto next = build_output.lower_bound(parent);
    return build_output.contains(path) ||
           (!parent.empty() && next != build_output.end() && next->first.starts_with(parent));
  };
  const auto packed = is_package ? packed_files(catalog, tree, folder) : std::nullopt;
  std::vector<std::string> unverified;
  for (const std::string& file : packed ? *packed : tree.untracked_files(folder, never_shipped(catalog))) {
    const std::string path = (folder / file).lexically_relative(tree.top());
    if (!packed && !in_built_folder(path)) continue;
    const auto built = build_output.find(path);
    if (built == build_output.end() || built->second != runner::output_hash(folder / file, deadline))
      unverified.push_back(path);
  }
  return unverified;
}

}  // namespace proofgate::app
