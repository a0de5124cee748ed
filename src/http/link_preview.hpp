#pragma once

#include "http/route.hpp"

namespace proofgate::http {

// What a chat or a social network shows for a link to a page.
struct LinkPreview {
  std::string title = "Proofgate";
  std::string description = "Signed evidence that an exact commit installs, builds and passes its tests.";

  // Escaped HTML for the page's head.
  std::string tags() const;
};

// For the run in the path. One that the caller may not read gets the same preview as one that does not exist.
LinkPreview run_preview(const Call& call);
// The same for a proof.
LinkPreview proof_preview(const Call& call);

}  // namespace proofgate::http
