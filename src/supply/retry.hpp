#pragma once

#include "base/http_client.hpp"

namespace proofgate::supply {

constexpr int k_download_attempts = 4;

// Whether a later attempt may fare better.
bool is_passing_failure(const base::HttpResponse& response, const std::string& network_error);
// Attempts count from 1.
std::chrono::seconds pause_after(int attempt, const base::HttpResponse& response);
// For people.
std::string failure_text(const base::HttpResponse& response, const std::string& network_error);

}  // namespace proofgate::supply
