#pragma once

#include "app/application.hpp"
#include "app/gating/policy_limits.hpp"

namespace proofgate::app {

// Reading cannot tell whether tests that were added or changed still ask all that the old ones did. So such a commit
// ships with a proof over the one at which the conversation began.
class TestProof {
 public:
  struct Span {
    // Of a local repository.
    fs::path top;
    std::optional<std::string> base;
    std::string commit;
  };

  // Reads both trees. Neither has to be supported.
  TestProof(Application& application, const Policy& policy, Span span, const base::Deadline& deadline);

  const std::optional<std::string>& base() const { return span_.base; }
  bool is_needed() const { return is_needed_; }
  std::string command() const;

  // For a commit with a PASS receipt, whose run had those findings. If it also passed the base's tests, that stands in
  // for a proof that was never made.
  std::optional<gate::Objection> objection(bool passed_old_tests, const std::vector<evidence::Finding>& of_run) const;

 private:
  Application& application_;
  const Policy& policy_;
  Span span_;
  bool is_needed_ = false;
  std::vector<evidence::Finding> weakenings_;
};

}  // namespace proofgate::app
