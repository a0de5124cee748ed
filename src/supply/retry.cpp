#include "supply/retry.hpp"

#include "base/text.hpp"

namespace proofgate::supply {

bool is_passing_failure(const base::HttpResponse& response, const std::string& network_error) {
  const int status = response.status;
  return !network_error.empty() || status == 408 || status == 420 || status == 429 || status >= 500;
}

std::chrono::seconds pause_after(int attempt, const base::HttpResponse& response) {
  constexpr int k_longest_retry_after = 120;
  const auto header = response.headers.find("retry-after");
  const int asked = header == response.headers.end() ? 0 : base::parse_number<int>(header->second).value_or(0);
  return std::chrono::seconds(std::max(1 << (attempt - 1), std::min(asked, k_longest_retry_after)));
}

std::string failure_text(const base::HttpResponse& response, const std::string& network_error) {
  return network_error.empty() ? fmt::format("HTTP {}", response.status) : network_error;
}

}  // namespace proofgate::supply
