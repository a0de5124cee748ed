#pragma once

#include "http/metrics.hpp"
#include "http/rate_limiter.hpp"
#include "http/route.hpp"

namespace proofgate::http {

// The routes, and what every request passes on its way to one: origin, route, token, rate limit, role.
class Api final : public Site {
 public:
  Api(app::Service& service, const Address& listening);

  std::variant<Plan, Response> admit(Request& head) override;
  Response refuse(Refusal cause, std::size_t limit) override;
  void record(const Request& request, int status, std::chrono::microseconds duration) override;

 private:
  std::pair<const Route*, std::vector<std::string>> find_route(const Request& head) const;
  app::Caller authorize(const Route& route, const Request& head);
  // Breaks off once the request's token no longer stands for the caller.
  BodyStream while_authorized(BodyStream stream, const Request& request, const app::Caller& caller);
  std::string client_address(const Request& request) const;
  void log_failure(std::string_view route, const Problem& problem);
  // For the exception that is being handled.
  Response failure_response(const Request& request, app::Role role);

  app::Service& service_;
  const app::ServerSettings& settings_;
  OriginCheck origins_;
  RequestMetrics metrics_;
  // These two count only callers with no token.
  RateLimiter requests_;
  RateLimiter costly_requests_;
  std::vector<Route> routes_;
};

ServerLimits server_limits(const app::ServerSettings& settings, app::Exposure exposure);

}  // namespace proofgate::http
