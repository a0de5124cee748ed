#include "app/service/remote_call.hpp"

#include "base/environment.hpp"
#include "base/http_client.hpp"
#include "base/text.hpp"

namespace proofgate::app {
namespace {

// With pauses that double from this, a server has about eight seconds to come back.
constexpr std::chrono::milliseconds k_first_pause{250};
constexpr int k_max_failures = 5;

base::HttpRequest remote_request(const RemoteCall& call) {
  base::HttpRequest request{.url = call.url, .stall_limit = std::chrono::seconds(90)};
  if (const auto token = base::variable("PROOFGATE_SERVER_TOKEN")) {
    request.headers["Authorization"] = fmt::format("Bearer {}", base::trim(*token));
  }
  if (call.idempotency_key) request.headers["Idempotency-Key"] = *call.idempotency_key;
  if (!call.body.is_null()) {
    request.headers["Content-Type"] = "application/json";
    request.body = base::dump_json(call.body);
  }
  return request;
}

std::string server_complaint(const base::HttpResponse& response) {
  if (response.status == 401) return "it needs a valid token; set PROOFGATE_SERVER_TOKEN";
  try {
    return base::string_member(base::member(base::parse_json(response.body), "error"), "message").value_or("no reason");
  } catch (const base::JsonError&) {
    return "no error of the verification API; check the address";
  }
}

}  // namespace

std::optional<std::string> call_server(const RemoteCall& call, const base::Deadline& deadline) {
  const base::HttpRequest request = remote_request(call);
  for (int failures = 0;;) {
    try {
      base::HttpResponse response = base::http_fetch(request, deadline);
      if (response.ok()) return std::move(response.body);
      if (response.status == 404) return std::nullopt;
      if (response.status == 429) {
        deadline.sleep(std::chrono::seconds(3));
        continue;
      }
      if (response.status < 502 || failures == k_max_failures) {
        throw base::Error(fmt::format("{} answered {}: {}", call.url, response.status,
                                      base::printable(base::head(server_complaint(response), 500))));
      }
    } catch (const base::NetworkError& failure) {
      if (failures == k_max_failures) throw base::Error(fmt::format("{}; check that the server runs", failure.what()));
    }
    deadline.sleep(k_first_pause * (1 << failures++));
  }
}

}  // namespace proofgate::app
