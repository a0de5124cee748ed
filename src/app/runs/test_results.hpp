#pragma once

#include "app/runs/run_archive.hpp"

namespace proofgate::app {

// A run's results as JUnit XML. Throws base::Error if it has none here, or they are not those that its receipt signs.
std::string junit_of(store::RunStore& runs, const store::Run& run);

// `{tests, nextCursor}` for one stored page. An unknown cursor gives an empty one. Throws NotFound.
Json test_page_json(const RunArchive& archive, const std::string& id, const std::optional<std::string>& cursor);

}  // namespace proofgate::app
