#include "http/rate_limiter.hpp"

#include <arpa/inet.h>

namespace proofgate::http {
namespace {

// One IPv6 subscriber has a whole /64.
std::string subscriber_of(const std::string& address) {
  in6_addr ipv6{};
  if (inet_pton(AF_INET6, address.c_str(), &ipv6) != 1 || IN6_IS_ADDR_V4MAPPED(&ipv6)) return address;
  return {std::begin(ipv6.s6_addr), std::begin(ipv6.s6_addr) + 8};
}

}  // namespace

std::optional<std::chrono::seconds> RateLimiter::delay_for(const std::string& address, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  if (now >= next_sweep_) {
    std::erase_if(restored_at_, [&](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + k_window;
  }
  Clock::time_point& restored_at = restored_at_[subscriber_of(address)];
  const Clock::time_point next = std::max(restored_at, now) + spacing_;
  if (next > now + k_window) return std::chrono::ceil<std::chrono::seconds>(next - now - k_window);
  restored_at = next;
  return std::nullopt;
}

}  // namespace proofgate::http
