#include "http/api.hpp"

#include "base/text.hpp"
#include "http/failures.hpp"

namespace proofgate::http {
namespace {

std::optional<std::string_view> bearer_token(const Request& request) {
  const auto [scheme, token] = base::cut(request.header("authorization").value_or(""), " ");
  return base::ascii_lower(scheme) == "bearer" ? std::optional(base::trim(token)) : std::nullopt;
}

void count_against(RateLimiter& limiter, const std::string& address) {
  if (const auto delay = limiter.delay_for(address)) {
    throw refusal(429, "RATE_LIMITED",
                  fmt::format("Too many requests without a token; try again in {} s.", delay->count()),
                  {{"Retry-After", std::to_string(delay->count())}});
  }
}

Problem unauthorized(std::string_view reason, std::string message) {
  return refusal(401, reason, std::move(message), {{"WWW-Authenticate", "Bearer"}});
}

Problem token_refused() {
  return unauthorized("TOKEN_INVALID", "The token is not known here, or was revoked; ask for a new one.");
}

Response get_unknown_page(const Call& /*call*/) {
  Response page = plain_page();
  page.status = 404;
  return page;
}

}  // namespace

ServerLimits server_limits(const app::ServerSettings& settings, app::Exposure exposure) {
  const bool tells_peers_apart = exposure != app::Exposure::this_machine && !settings.has_proxy();
  return {.connections = settings.connections,
          .connections_per_peer = tells_peers_apart ? settings.connections / 4 : settings.connections,
          .streams = settings.connections / 4,
          .patience = settings.idle_time};
}

Api::Api(app::Service& service, const Address& listening)
    : service_(service),
      settings_(service.settings()),
      origins_(listening, settings_.url),
      requests_(settings_.requests_per_minute),
      costly_requests_(settings_.fetches_per_minute) {
  for (const auto& group : {service_routes(origins_, metrics_), run_routes(), proof_routes(), evidence_routes(),
                            decision_routes(), page_routes()}) {
    routes_.insert(routes_.end(), group.begin(), group.end());
  }
}

std::variant<Plan, Response> Api::admit(Request& head) {
  app::Caller caller;
  try {
    origins_.check(head);
    auto [route, values] = find_route(head);
    head.route = route->pattern;
    if (route->least_role) caller = authorize(*route, head);
    if (route->check_head != nullptr) route->check_head(head);
    return Plan{route->max_body_bytes, route->lane,
                [this, &handle = route->handle, caller, path_values = std::move(values)](const Request& request) {
                  try {
                    Response response = handle({request, service_, caller, path_values});
                    if (response.stream)
                      response.stream = while_authorized(std::move(response.stream), request, caller);
                    return response;
                  } catch (...) {
                    return failure_response(request, caller.role);
                  }
                }};
  } catch (...) {
    return failure_response(head, caller.role);
  }
}

std::pair<const Route*, std::vector<std::string>> Api::find_route(const Request& head) const {
  for (const Route& route : routes_) {
    if (auto values = match_route(route.pattern, head)) return {&route, std::move(*values)};
  }
  // A person who mistyped an address gets the page that says so.
  static const Route unknown_page{Request{}.route, get_unknown_page, Lane::immediate, std::nullopt};
  if (head.method == "GET" && head.header("accept").value_or("").starts_with("text/html")) return {&unknown_page, {}};
  throw Problem{404, ErrorCode::invalid_request, "No route has this method and path; /openapi.json lists them."};
}

app::Caller Api::authorize(const Route& route, const Request& head) {
  const auto caller = service_.access().identify(bearer_token(head));
  const bool has_token = caller && caller->role >= app::Role::member;
  if (!has_token) count_against(requests_, client_address(head));
  if (!caller) throw token_refused();
  if (caller->role < route.least_role) {
    throw unauthorized("TOKEN_REQUIRED",
                       "Send the header `Authorization: Bearer TOKEN`. The server's operator makes a token with "
                       "`proofgate tokens add NAME`.");
  }
  // The routes that take a guest are those that fetch a repository.
  if (!has_token && route.least_role == app::Role::guest) count_against(costly_requests_, client_address(head));
  return *caller;
}

BodyStream Api::while_authorized(BodyStream stream, const Request& request, const app::Caller& caller) {
  return [this, stream = std::move(stream), token = std::optional<std::string>(bearer_token(request)),
          route = request.route, caller] {
    try {
      const auto present = service_.access().identify(token);
      if (!present || present->id != caller.id) throw token_refused();
      return stream();
    } catch (...) {
      log_failure(route, current_problem());
      throw;
    }
  };
}

std::string Api::client_address(const Request& request) const {
  const auto forwarded = request.header("x-forwarded-for");
  if (!settings_.trust_proxy || !forwarded) return request.peer;
  // The proxy adds the last one. The client may have written the others.
  return std::string(base::head(base::trim(base::split(*forwarded, ',').back()), 64));
}

void Api::log_failure(std::string_view route, const Problem& problem) {
  if (problem.status < 500) return;
  service_.log().write(app::Level::error, "request_failed", {{"route", route}, {"cause", problem.message}});
}

Response Api::failure_response(const Request& request, app::Role role) {
  Problem problem = current_problem();
  log_failure(request.route, problem);
  // The cause may name the server's files.
  if (problem.status == 500 && role < app::Role::member) {
    problem.message = "The server failed, and its log says why. Try again later.";
  }
  return problem.response();
}

Response Api::refuse(Refusal cause, std::size_t limit) { return refusal_problem(cause, limit).response(); }

void Api::record(const Request& request, int status, std::chrono::microseconds duration) {
  metrics_.record(request.route, status, duration);
  // Clients poll, and would bury all else.
  if (request.method == "GET" && status < 400 && !settings_.log_reads) return;
  service_.log().write(app::Level::info, "request",
                       {{"method", base::head(request.method, 16)},
                        {"path", base::head(request.path, 200)},
                        {"status", status},
                        {"client", client_address(request)},
                        {"durationMs", static_cast<double>(duration.count()) / 1000}});
}

}  // namespace proofgate::http
