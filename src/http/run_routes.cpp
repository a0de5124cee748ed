#include "app/runs/run_json.hpp"
#include "app/runs/test_results.hpp"
#include "app/service/run_standing.hpp"
#include "app/service/search_text.hpp"
#include "base/text.hpp"
#include "http/download.hpp"
#include "http/route.hpp"
#include "http/run_events.hpp"

namespace proofgate::http {
namespace {

using app::Role;
using store::Repeat;

// An answer has the version of what it holds.
Response response_around(Json object, const char* member, int status = 200) {
  object["contractVersion"] = Json(object.at(member).at("contractVersion"));
  return json_response(std::move(object), status);
}

Json inspection_for(const Call& call) {
  const Json body = call.versioned_body();
  const base::JsonReader reader(body);
  return app::inspection_json(call.service.inspect(call.caller, app::read_inspect_request(reader)),
                              app::names_first_version(reader));
}

Response post_runtime(const Call& call) {
  const Json body = call.versioned_body();
  const auto pinned = call.service.contract_subject(call.caller, app::read_inspect_request(base::JsonReader(body)));
  return json_response({{"subject", evidence::contract_json(pinned).at("subject")}});
}

app::Submitted submit_with_header_key(const Call& call, Repeat repeat) {
  const Json body = call.versioned_body();
  return call.service.submit(call.caller, app::read_verify_request(base::JsonReader(body)), repeat,
                             std::string(call.request.header("idempotency-key").value()));
}

Json submitted_run_json(const Call& call, const std::string& id) {
  return base::parse_json(call.service.run_text(call.archive().view(id)));
}

Response post_verify(const Call& call) {
  const auto [id, replayed] = submit_with_header_key(call, Repeat::once);
  return response_around({{"run", submitted_run_json(call, id)}, {"replayed", replayed}}, "run", replayed ? 200 : 202);
}

Response post_reproducibility(const Call& call) {
  const auto [id, replayed] = submit_with_header_key(call, Repeat::twice);
  return json_response({{"reproducibility", app::job_json(call.archive().job(id))}, {"replayed", replayed}},
                       replayed ? 200 : 202);
}

Response post_verify_operation(const Call& call) {
  const Json body = call.versioned_body();
  const base::JsonReader reader(body);
  const std::string key = reader["idempotencyKey"].text(1, app::k_max_idempotency_key_length);
  const auto submitted = call.service.submit(call.caller, app::read_verify_request(reader), Repeat::once, key);
  return response_around({{"operation", "verify_repository"}, {"result", submitted_run_json(call, submitted.id)}},
                         "result");
}

Response post_cancel(const Call& call) {
  const store::RunView run = call.service.cancel(call.caller, call.id());
  return {.status = run.is_final() ? 200 : 202, .body = call.service.run_text(run)};
}

template <base::NamedEnum Enum>
std::optional<Enum> choice_in_query(const Request& request, const char* name) {
  const auto text = request.parameter(name);
  if (!text) return std::nullopt;
  if (const auto value = base::enum_named<Enum>(*text)) return value;
  throw base::UsageError(fmt::format("{} must be one of {}", name, fmt::join(enum_names(Enum{}), ", ")));
}

Response get_runs(const Call& call) {
  const Request& request = call.request;
  Json runs = Json::array();
  const store::RunFilter filter{.commit = request.parameter("commit"),
                                .limit = call.page_size() + 1,
                                .repository_url = request.parameter("repositoryUrl"),
                                .status = choice_in_query<store::RunStatus>(request, "status"),
                                .verdict = choice_in_query<evidence::Verdict>(request, "verdict"),
                                .after = call.cursor(),
                                .search = app::search_text(request.parameter("search").value_or(""))};
  for (const store::RunSummary& run : call.archive().list(filter))
    runs.push_back(app::run_summary_json(app::rate_run(call.service, run), call.caller));
  return page_response("runs", std::move(runs), call.page_size());
}

Response get_run(const Call& call) { return {.body = call.service.run_text(call.archive().view(call.id()))}; }

Response get_events(const Call& call) {
  const auto last_id = call.request.header("last-event-id").value_or("");
  return {.content_type = "text/event-stream",
          .headers = {{"X-Accel-Buffering", "no"}},
          .stream = RunEvents(call.service, call.caller, call.archive().view(call.id()).id, last_id),
          .is_live = true};
}

Response get_log(const Call& call) {
  auto read_piece = [log = call.archive().log(call.archive().view(call.id()))]() mutable {
    std::string text;
    for (const store::LogEntry& entry : log.next_page()) text += entry.record.content;
    return text.empty() ? std::nullopt : std::optional(std::move(text));
  };
  return download_of_pieces("text/plain; charset=utf-8", std::move(read_piece));
}

Response get_findings(const Call& call) {
  return json_response(app::findings_json(call.archive().run(call.id()), call.caller));
}

Response get_summary(const Call& call) {
  return json_response(app::run_summary_json(app::rate_run(call.service, call.caller, call.id()), call.caller));
}

Response get_tests(const Call& call) {
  return json_response(app::test_page_json(call.archive(), call.id(), call.cursor()));
}

Response get_job(const Call& call) { return json_response(app::job_json(call.archive().job(call.id()))); }

Response post_job_cancel(const Call& call) {
  call.service.cancel_job(call.caller, call.id());
  return get_job(call);
}

Response get_differing_files(const Call& call) {
  return json_response(
      {{"differingFiles", app::differing_files_json(call.archive().job(call.id()).differing_files())}});
}

Response post_inspect(const Call& call) { return json_response(inspection_for(call)); }

Response post_inspect_pasted(const Call& call) {
  const Json body = call.versioned_body();
  const source::Location location = app::read_pasted_location(base::JsonReader(body));
  return json_response(app::inspection_json(call.service.inspect(call.caller, location),
                                            app::names_first_version(base::JsonReader(body))));
}

Response post_inspect_operation(const Call& call) {
  return response_around({{"operation", "inspect_repository"}, {"result", inspection_for(call)}}, "result");
}

}  // namespace

void require_idempotency_key(const Request& head) {
  const std::string_view key = head.header("idempotency-key").value_or("");
  if (!key.empty() && key.size() <= app::k_max_idempotency_key_length) return;
  throw Problem{400, ErrorCode::idempotency_key_required,
                "Send an Idempotency-Key header of 1 to 255 characters, such as a random UUID."};
}

std::vector<Route> run_routes() {
  return {
      {"GET /api/runs/{id}", get_run},
      {"GET /api/runs/{id}/events", get_events},
      {"GET /api/runs/{id}/log", get_log, Lane::storage},
      {"GET /api/runs/{id}/findings", get_findings, Lane::storage},
      {"GET /api/runs/{id}/summary", get_summary, Lane::storage},
      {"GET /api/runs/{id}/tests", get_tests, Lane::storage},
      {"POST /api/runs/{id}/cancel", post_cancel, Lane::storage, Role::member},
      {"GET /api/runs", get_runs, Lane::storage, Role::member},
      {"POST /api/inspect", post_inspect, Lane::source, Role::guest},
      {"POST /api/inspect/pasted", post_inspect_pasted, Lane::source, Role::guest},
      {"POST /api/runtime", post_runtime, Lane::source, Role::guest},
      {"POST /api/verify", post_verify, Lane::storage, Role::guest, require_idempotency_key},
      {"POST /api/reproducibility", post_reproducibility, Lane::storage, Role::guest, require_idempotency_key},
      {"GET /api/reproducibility/{id}", get_job, Lane::storage},
      {"GET /api/reproducibility/{id}/files", get_differing_files, Lane::storage},
      {"POST /api/reproducibility/{id}/cancel", post_job_cancel, Lane::storage, Role::member},
      {"POST /a2mcp/inspect_repository", post_inspect_operation, Lane::source, Role::guest},
      {"POST /a2mcp/verify_repository", post_verify_operation, Lane::storage, Role::guest},
  };
}

}  // namespace proofgate::http
