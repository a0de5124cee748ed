#include "app/proofs/proving.hpp"

namespace proofgate::app {

source::Snapshot snapshot_working_tree(const Application& application, const fs::path& top,
                                       const base::Deadline& deadline) {
  const source::SourceOptions& options = application.host().source;
  return source::Snapshots(options.snapshots, top).take(options.limits, deadline);
}

}  // namespace proofgate::app
