#include "http/failures.hpp"

#include "app/service/service.hpp"

namespace proofgate::http {
namespace {

ErrorCode code_for(app::Missing missing) {
  if (missing == app::Missing::run) return ErrorCode::run_not_found;
  return missing == app::Missing::receipt ? ErrorCode::receipt_not_found : ErrorCode::comparison_evidence_not_found;
}

Problem unavailable(std::string message) { return {503, ErrorCode::internal_error, std::move(message)}; }

Problem inconclusive_problem(const evidence::Inconclusive& error) {
  const bool may_pass =
      error.reason() == evidence::Reason::source_unavailable || error.reason() == evidence::Reason::registry_failure;
  return may_pass ? unavailable(error.what()) : refusal(422, base::name_of(error.reason()), error.what());
}

}  // namespace

Problem current_problem() {
  try {
    throw;
  } catch (const Problem& problem) {
    return problem;
  } catch (const app::NotFound& error) {
    return {404, code_for(error.missing()), error.what()};
  } catch (const app::NotAllowed& error) {
    return refusal(403, "NOT_ALLOWED", error.what());
  } catch (const app::KeyConflict& error) {
    return {409, ErrorCode::idempotency_key_conflict, error.what()};
  } catch (const app::QueueFull& error) {
    const Json capacity{{"active", error.capacity().active}, {"waiting", error.capacity().waiting}};
    return {429, ErrorCode::run_queue_full, error.what(), {{"capacity", capacity}}};
  } catch (const app::Busy& error) {
    return unavailable(error.what());
  } catch (const evidence::IncompatibleEvidence& error) {
    return {
        422, ErrorCode::incompatible_evidence, error.what(), {{"details", {{"reasonCodes", error.reason_codes()}}}}};
  } catch (const evidence::Inconclusive& error) {
    return inconclusive_problem(error);
  } catch (const store::Unreachable&) {
    // The cause names the database's host. The queue's threads meet it too, and log it.
    return unavailable("The database does not answer; try again.");
  } catch (const base::TimedOut&) {
    return unavailable("The repository's host did not answer in time; try again.");
  } catch (const base::Cancelled&) {
    return unavailable("The server is stopping; try again.");
  } catch (const base::UsageError& error) {
    return {400, ErrorCode::invalid_request, error.what()};
  } catch (const std::exception& error) {
    return {500, ErrorCode::internal_error, error.what()};
  }
}

Problem refusal_problem(Refusal cause, std::size_t limit) {
  switch (cause) {
    case Refusal::malformed:
      return {400, ErrorCode::invalid_request, "This is not a well-formed HTTP/1.1 request."};
    case Refusal::head_too_large:
      return refusal(431, "HEADERS_TOO_LARGE", fmt::format("The URL and headers may have {} bytes in all.", limit));
    case Refusal::body_too_large:
      return {413, ErrorCode::request_body_too_large,
              fmt::format("This route takes a body of {} bytes at most.", limit)};
    case Refusal::busy:
      break;
  }
  Problem busy = unavailable("The server has as many connections, streams or slow requests as it takes; try again.");
  busy.headers = {{"Retry-After", "1"}};
  return busy;
}

}  // namespace proofgate::http
