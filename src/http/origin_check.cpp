#include "http/origin_check.hpp"

#include "base/text.hpp"
#include "http/problem.hpp"

namespace proofgate::http {
namespace {

std::string_view authority_of(std::string_view url) { return base::cut(url, "://").second; }

bool is_authority(std::string_view text) {
  const auto fits = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view(".-_:[]").contains(static_cast<char>(letter));
  };
  return !text.empty() && std::ranges::all_of(text, fits);
}

}  // namespace

OriginCheck::OriginCheck(const Address& listening, std::string public_url)
    : loopback_only_(is_loopback(listening.host)), public_url_(std::move(public_url)) {}

void OriginCheck::check(const Request& request) const {
  const std::string_view authority = request.header("host").value_or("");
  if (!is_authority(authority)) throw Problem{400, ErrorCode::invalid_request, "Send exactly one Host header."};
  if (const std::string host = host_of(authority);
      loopback_only_ && !is_loopback(host) && (public_url_.empty() || host != host_of(authority_of(public_url_)))) {
    throw refusal(403, "HOST_NOT_ALLOWED",
                  "This server answers only to localhost. Behind a proxy, set server.url in config.toml.");
  }
  const auto origin = request.header("origin");
  if (origin && authority_of(*origin) != authority && (public_url_.empty() || *origin != public_url_)) {
    throw refusal(403, "ORIGIN_NOT_ALLOWED", "A page from another origin may not call this server.");
  }
}

std::string OriginCheck::base_url(const Request& request) const {
  return public_url_.empty() ? fmt::format("http://{}", request.header("host").value()) : public_url_;
}

}  // namespace proofgate::http
