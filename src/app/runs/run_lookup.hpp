#pragma once

#include "app/application.hpp"

namespace proofgate::app {

// By its id or its receipt's hash, or the start of either. Throws base::UsageError when several runs match.
std::optional<store::Run> find_run(Application& application, std::string_view id);

// The same, and throws base::UsageError when none does.
store::Run require_run(Application& application, std::string_view id);

}  // namespace proofgate::app
