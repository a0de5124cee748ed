#pragma once

#include "ecosystems/javascript/runtime/semver.hpp"
#include "supply/context.hpp"

namespace proofgate::ecosystems::javascript {

// A place that Node can be downloaded from. Failures are evidence::Inconclusive.
class NodeSource {
 public:
  virtual ~NodeSource() = default;

  virtual std::string name() const = 0;
  // One version a line.
  virtual std::string list_releases() = 0;
  // Makes `prefix`, with bin, include and lib in it. Returns text that pins exactly what is there.
  virtual std::string install(const Version& version, const fs::path& prefix) = 0;
};

// conda-forge when micromamba or conda is in PATH, else null.
std::unique_ptr<NodeSource> conda_node_source(const supply::Context& context);
// The official distribution, or the mirror that NODEJS_ORG_MIRROR names.
std::unique_ptr<NodeSource> official_node_source(const supply::Context& context);

}  // namespace proofgate::ecosystems::javascript
