#pragma once

#include "runner/verification.hpp"

namespace proofgate::app {

// Turns a location's link into a ref, and the project that the linked folder or file is in. A ref that it has already
// stays. Throws evidence::Inconclusive when the link leads nowhere.
source::Location follow_link(source::Location location, source::Repository& repository, const runner::Catalog& catalog,
                             const base::Deadline& deadline);

}  // namespace proofgate::app
