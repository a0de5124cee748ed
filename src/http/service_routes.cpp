#include "http/metrics.hpp"
#include "http/openapi.hpp"
#include "http/route.hpp"

namespace proofgate::embedded {
extern const std::string_view skill_md;
extern const std::string_view llms_txt;
}  // namespace proofgate::embedded

namespace proofgate::http {
namespace {

Response get_live(const Call& /*call*/) { return {.body = R"({"status":"live"})"}; }

Response get_ready(const Call& call) {
  if (const auto obstacle = call.service.obstacle()) throw Problem{503, ErrorCode::not_ready, *obstacle};
  return {.body = R"({"status":"ready"})"};
}

Response get_session(const Call& call) { return json_response({{"role", base::name_of(call.caller.role)}}); }

std::string run_metrics(app::Service& service) {
  std::string text = metric_heading("proofgate_runs", "gauge", "Stored runs.");
  auto counts = service.count_runs();
  for (const char* name : enum_names(store::RunStatus{})) {
    text +=
        fmt::format("proofgate_runs{{status=\"{}\"}} {}\n", name, counts[*base::enum_named<store::RunStatus>(name)]);
  }
  text += metric_heading("proofgate_workers", "gauge", "Runs that this process executes at once.");
  text += fmt::format("proofgate_workers {}\n", service.capacity().active);
  text += metric_heading("proofgate_queue_limit", "gauge", "Runs that may wait.");
  return text + fmt::format("proofgate_queue_limit {}\n", service.capacity().waiting);
}

std::string filled_in(std::string_view document, const Call& call, const std::string& url) {
  const std::array<std::pair<const char*, std::string>, 4> values{{
      {R"(\{url\})", url},
      {R"(\{workers\})", std::to_string(call.service.capacity().active)},
      {R"(\{queue\})", std::to_string(call.service.capacity().waiting)},
      {R"(\{timeout\})", std::to_string(call.service.run_timeout().count())},
  }};
  std::string text(document);
  for (const auto& [mark, value] : values) RE2::GlobalReplace(&text, mark, value);
  return text;
}

Response get_openapi(const Call& /*call*/) { return {.body = openapi_json()}; }

}  // namespace

std::vector<Route> service_routes(const OriginCheck& origins, const RequestMetrics& metrics) {
  const auto get_index = [&origins](const Call& call) {
    return text_response(filled_in(embedded::llms_txt, call, origins.base_url(call.request)));
  };
  const auto get_home = [get_index](const Call& call) {
    const std::string_view accepted = call.request.header("accept").value_or("");
    return accepted.starts_with("text/plain") || accepted.starts_with("text/markdown") ? get_index(call) : plain_page();
  };
  const auto get_skill = [&origins](const Call& call) {
    return Response{200, "text/markdown; charset=utf-8",
                    filled_in(embedded::skill_md, call, origins.base_url(call.request))};
  };
  const auto get_metrics = [&metrics](const Call& call) {
    return Response{200, "text/plain; version=0.0.4; charset=utf-8", metrics.text() + run_metrics(call.service)};
  };
  return {
      {"GET /health/live", get_live, Lane::immediate, std::nullopt},
      {"GET /health/ready", get_ready, Lane::immediate, std::nullopt},
      {"GET /metrics", get_metrics, Lane::storage, app::Role::member},
      {"GET /openapi.json", get_openapi, Lane::storage},
      {"GET /skill.md", get_skill},
      {"GET /llms.txt", get_index},
      {"GET /api/session", get_session},
      {"GET /", get_home},
  };
}

}  // namespace proofgate::http
