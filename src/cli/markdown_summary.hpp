#pragma once

#include "app/runs/standing.hpp"

namespace proofgate::cli {

// The verdict first, then the tests that decide it, with the rest folded away. Far below GitHub's limit of 1 MiB.
// `key_id` is empty when nothing attests it.
std::string proof_markdown(const proof::Proof& proof, std::string_view key_id);

// A run's, from the two parts of its text.
std::string run_markdown(app::Standing standing, std::string_view result, std::string_view failures);

}  // namespace proofgate::cli
