#include "ecosystems/project.hpp"

namespace proofgate::ecosystems {

CheckoutChanges from_top(const CheckoutChanges& changes, const std::string& folder) {
  CheckoutChanges moved;
  for (const std::string& path : changes.omitted) moved.omitted.push_back(path_below(folder, path));
  for (const auto& [path, content] : changes.replaced) moved.replaced[path_below(folder, path)] = content;
  for (const std::string& path : changes.made_executable) moved.made_executable.push_back(path_below(folder, path));
  return moved;
}

TestGraft from_top(const TestGraft& graft, const std::string& folder) {
  TestGraft moved;
  for (const std::string& path : graft.taken) moved.taken.insert(path_below(folder, path));
  for (const std::string& path : graft.removed) moved.removed.insert(path_below(folder, path));
  for (const auto& [path, content] : graft.manifests) moved.manifests[path_below(folder, path)] = content;
  return moved;
}

}  // namespace proofgate::ecosystems
