#pragma once

#include "runner/catalog.hpp"

namespace proofgate::app {

// The one list of them. Where two find a project in one folder, the earlier comes first.
runner::Catalog all_ecosystems();

}  // namespace proofgate::app
