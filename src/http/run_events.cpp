#include "http/run_events.hpp"

#include "app/runs/run_json.hpp"
#include "base/text.hpp"

namespace proofgate::http {
namespace {

// Proxies close a connection that stays silent.
constexpr std::chrono::seconds k_heartbeat_interval{15};

// Compact JSON has no line break, so it is one `data` line.
std::string event_text(std::string_view name, std::string_view json) {
  return fmt::format("event: {}\ndata: {}\n\n", name, json);
}

}  // namespace

RunEvents::RunEvents(app::Service& service, app::Caller caller, std::string run_id, std::string_view last_event_id)
    : service_(service), caller_(std::move(caller)), run_id_(std::move(run_id)) {
  const auto [attempt, sequence] = base::cut(last_event_id, ":");
  if (const auto last = base::parse_number<std::uint32_t>(sequence)) {
    attempt_ = attempt;
    first_sequence_ = std::int64_t{*last} + 1;
  }
}

std::string RunEvents::log_events(const store::RunView& run) {
  if (!run.started_at) return "";
  if (std::string attempt = std::to_string(run.started_at->time_since_epoch().count()); attempt != attempt_) {
    attempt_ = std::move(attempt);
    log_ = service_.archive(caller_).log(run);
  }
  if (!log_) log_ = service_.archive(caller_).log(run, first_sequence_);
  std::string text;
  for (const auto& [sequence, record] : log_->next_page()) {
    const Json json{{"sequence", sequence},
                    {"stream", base::name_of(record.stream)},
                    {"content", record.content},
                    {"createdAt", base::format_time(record.created_at)}};
    text += fmt::format("id: {}:{}\n{}", attempt_, sequence, event_text("log", base::dump_json(json)));
  }
  return text;
}

std::optional<std::string> RunEvents::operator()() {
  if (has_ended_ || service_.has_stopped()) return std::nullopt;
  // The state is read first, so the log of a run that has ended is whole.
  const store::RunView run = service_.archive(caller_).view(run_id_);
  std::string text;
  if (std::string state = base::dump_json(app::run_state_json(run)); state != state_sent_) {
    text = event_text("state", state);
    state_sent_ = std::move(state);
  }
  const std::string log = log_events(run);
  has_ended_ = run.is_final() && log.empty();
  text += has_ended_ ? event_text("end", service_.run_text(run)) : log;

  const auto now = std::chrono::steady_clock::now();
  if (text.empty() && now - last_sent_ > k_heartbeat_interval) text = ":\n\n";
  if (!text.empty()) last_sent_ = now;
  return text;
}

}  // namespace proofgate::http
