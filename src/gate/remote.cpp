#include "gate/remote.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::gate {
namespace {

constexpr std::uint64_t k_max_answer_bytes = 4 * base::k_mib;
constexpr std::size_t k_max_error_body_units = 4000;
constexpr std::size_t k_max_bad_json_units = 300;
// A shorter one is a placeholder such as "none", and would match ordinary words.
constexpr std::size_t k_min_secret_bytes = 6;

void remove_secrets(const Remote& remote, Json& value) {
  if (value.is_string()) value = remote.without_secrets(value.get<std::string>());
  if (!value.is_structured()) return;
  for (Json& item : value) remove_secrets(remote, item);
}

}  // namespace

base::HttpResponse Remote::send(const Json& body, const base::Deadline& deadline) const {
  base::HttpRequest request{.url = url, .headers = headers, .max_response_bytes = k_max_answer_bytes};
  request.headers["Accept"] = "application/json";
  if (!body.is_null()) {
    request.headers["Content-Type"] = "application/json";
    request.body = base::dump_json(body);
  }
  try {
    return base::http_fetch(request, deadline.within(timeout));
  } catch (const base::TimedOut&) {
    fail(fmt::format("timeout after {}ms", timeout.count()));
  } catch (const base::ResponseTooLarge& error) {
    fail(size_advice.empty() ? error.what() : fmt::format("{}. {}", error.what(), size_advice));
  } catch (const base::NetworkError& error) {
    fail(fmt::format("network error: {}", error.what()));
  }
}

Json Remote::read(const base::HttpResponse& response) const {
  // Secrets go first: a cut could leave half of one, which would no longer match.
  const auto excerpt = [&](std::size_t units) {
    return std::string(base::head(without_secrets(response.body), units));
  };
  if (response.status >= 300 && response.status < 400) {
    fail(fmt::format("HTTP {}: the redirect was refused, so that no key leaves the configured URL", response.status));
  }
  if (!response.ok()) fail(fmt::format("HTTP {}: {}", response.status, excerpt(k_max_error_body_units)));
  try {
    Json answer = base::parse_json(response.body);
    remove_secrets(*this, answer);
    return answer;
  } catch (const base::JsonError&) {
    fail("invalid JSON: " + excerpt(k_max_bad_json_units));
  }
}

void Remote::fail(std::string_view problem) const {
  throw RemoteError(fmt::format("{} {}", name, without_secrets(base::printable(problem))));
}

std::string Remote::without_secrets(std::string text) const {
  for (const std::string& secret : secrets) {
    if (secret.size() < k_min_secret_bytes || !text.contains(secret)) continue;
    RE2::GlobalReplace(&text, RE2(RE2::QuoteMeta(secret), RE2::Latin1), "[REDACTED]");
  }
  return text;
}

}  // namespace proofgate::gate
