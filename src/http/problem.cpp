#include "http/problem.hpp"

#include "evidence/report.hpp"

namespace proofgate::http {

Response Problem::response() const {
  Json error = more;
  error["code"] = base::name_of(code);
  error["message"] = message;
  error["retryable"] = status == 429 || status >= 500;
  Response result = json_response({{"error", std::move(error)}}, status);
  result.headers = headers;
  return result;
}

Problem refusal(int status, std::string_view reason, std::string message, Headers headers) {
  return {
      status, ErrorCode::invalid_request, std::move(message), {{"details", {{"reason", reason}}}}, std::move(headers)};
}

Response json_response(Json object, int status) {
  object.emplace("contractVersion", evidence::k_contract_version);
  return {.status = status, .body = base::dump_json(object)};
}

}  // namespace proofgate::http
