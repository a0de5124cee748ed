#pragma once

#include "base/enum_names.hpp"
#include "base/json.hpp"
#include "http/message.hpp"

namespace proofgate::http {

// Validating clients know only these. A finer cause goes in `details.reason`.
enum class ErrorCode {
  invalid_request,
  idempotency_key_required,
  run_not_found,
  receipt_not_found,
  comparison_evidence_not_found,
  idempotency_key_conflict,
  request_body_too_large,
  incompatible_evidence,
  run_queue_full,
  internal_error,
  not_ready,
};

constexpr auto enum_names(ErrorCode) {
  return std::array{"INVALID_REQUEST",
                    "IDEMPOTENCY_KEY_REQUIRED",
                    "RUN_NOT_FOUND",
                    "RECEIPT_NOT_FOUND",
                    "COMPARISON_EVIDENCE_NOT_FOUND",
                    "IDEMPOTENCY_KEY_CONFLICT",
                    "REQUEST_BODY_TOO_LARGE",
                    "INCOMPATIBLE_EVIDENCE",
                    "RUN_QUEUE_FULL",
                    "INTERNAL_ERROR",
                    "NOT_READY"};
}

// Thrown to answer with the error envelope.
struct Problem {
  int status;
  ErrorCode code;
  std::string message;
  // Further members of `error`.
  Json more = Json::object();
  Headers headers;

  Response response() const;
};

// An INVALID_REQUEST that the wire contract has no code for.
Problem refusal(int status, std::string_view reason, std::string message, Headers headers = {});

// Adds `contractVersion` to an object that has none.
Response json_response(Json object, int status = 200);

}  // namespace proofgate::http
