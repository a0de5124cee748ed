#include <fcntl.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"
#include "supply/retry.hpp"
#include "supply/tool.hpp"

namespace proofgate::supply {
namespace {

void read_from_site(base::HttpRequest request, std::uint64_t max_bytes,
                    const std::function<void(std::string_view)>& consume, const Context& context) {
  request.follow_redirects = true;
  request.max_response_bytes = max_bytes;
  request.stall_limit = std::chrono::seconds(30);
  const auto on_end = [&](const base::HttpResponse& response, const std::string& network_error) {
    if (network_error.empty() && response.ok()) return;
    throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} cannot be read ({}).",
                                 address_to_show(request.url), failure_text(response, network_error));
  };
  std::optional<base::HttpTransfer> only{{request, consume, on_end}};
  base::http_transfer([&] { return std::exchange(only, std::nullopt); }, 1, context.deadline);
}

}  // namespace

std::string download_text(const base::HttpRequest& request, const Context& context) {
  std::string text;
  read_from_site(request, 32 * base::k_mib, [&](std::string_view chunk) { text += chunk; }, context);
  return text;
}

void download_verified(const base::HttpRequest& request, std::string_view sha256_hex, const fs::path& file,
                       const Context& context) {
  const base::Fd output = base::Fd::open(file, O_WRONLY | O_CREAT | O_TRUNC);
  base::Hasher hasher(base::HashAlgorithm::sha256);
  DownloadProgress progress{0, 1, 0};
  const auto keep = [&](std::string_view chunk) {
    hasher.update(chunk);
    base::write_all(output.get(), chunk, file.string());
    progress.bytes += chunk.size();
    context.progress(progress);
  };
  read_from_site(request, base::k_gib, keep, context);
  if (base::to_hex(hasher.finish()) == base::ascii_lower(sha256_hex)) return;
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} does not match its published checksum.",
                               fs::path(address_to_show(request.url)).filename().string());
}

}  // namespace proofgate::supply
