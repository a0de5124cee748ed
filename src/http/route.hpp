#pragma once

#include "app/service/service.hpp"
#include "http/origin_check.hpp"
#include "http/problem.hpp"
#include "http/server.hpp"

namespace proofgate::http {

constexpr std::size_t k_max_json_body_bytes = 1 << 20;

// One request on its way through a route.
struct Call {
  const Request& request;
  app::Service& service;
  const app::Caller& caller;
  // What stood in the pattern's {braces}, decoded.
  const std::vector<std::string>& path_values;

  const std::string& id() const { return path_values.at(0); }
  app::RunArchive archive() const { return service.archive(caller); }
  // The body, which must be JSON that names a version of the contract. Throws base::UsageError, as do the next two.
  Json versioned_body() const;
  // The query's `limit` and `cursor`.
  std::size_t page_size() const;
  std::optional<std::string> cursor() const { return request.parameter("cursor"); }
};

struct Route {
  // "GET /api/runs/{id}".
  std::string_view pattern;
  // May throw Problem, or anything that the use cases throw.
  std::function<Response(const Call&)> handle;
  Lane lane = Lane::immediate;
  // Without one, nobody is identified or counted against a rate limit.
  std::optional<app::Role> least_role = app::Role::stranger;
  // Throws Problem before the body is read.
  void (*check_head)(const Request&) = nullptr;
  std::size_t max_body_bytes = k_max_json_body_bytes;
};

// The values for the pattern's braces, when the request matches. Throws base::UsageError on a bad escape.
std::optional<std::vector<std::string>> match_route(std::string_view pattern, const Request& request);

// Stricter than a file: a byte order mark is no JSON here.
Json parse_body(std::string_view body, base::RepeatedNames repeated = base::RepeatedNames::refuse);

// Takes up to `size + 1` items that have an `id`, the last of which only shows that there is a next page.
Response page_response(const char* name, Json items, std::size_t size);

inline Response text_response(std::string text) { return {200, "text/plain; charset=utf-8", std::move(text)}; }

void require_idempotency_key(const Request& head);

// The web interface, with a link preview that says nothing of any run.
Response plain_page();

class RequestMetrics;

std::vector<Route> run_routes();
std::vector<Route> proof_routes();
std::vector<Route> evidence_routes();
std::vector<Route> decision_routes();
std::vector<Route> page_routes();
std::vector<Route> service_routes(const OriginCheck& origins, const RequestMetrics& metrics);

}  // namespace proofgate::http
