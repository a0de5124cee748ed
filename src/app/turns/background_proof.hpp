#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "proof/proof.hpp"

namespace proofgate::app {

// A proof in a process of its own, which outlives the hook. It holds a lock on its file until it has written the
// outcome there, so however it ends, nobody waits for it in vain.
class BackgroundProof {
 public:
  explicit BackgroundProof(fs::path file) : file_(std::move(file)) {}

  void start(const fs::path& top, const std::string& base, const std::string& change) const;
  // Nothing while it runs. A fault is a proof that is INCONCLUSIVE, and has no id.
  std::optional<proof::Proof> outcome(std::chrono::milliseconds wait) const;

 private:
  fs::path file_;
};

proof::Proof failed_proof(std::string_view code, std::string message);

}  // namespace proofgate::app
