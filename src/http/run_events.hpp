#pragma once

#include "app/service/service.hpp"

namespace proofgate::http {

// A run as server-sent events: `state` whenever that changes, `log` for each record, and `end` with the whole run.
// It reads the store, so it follows a run in any process, and a slow reader holds nothing up.
class RunEvents {
 public:
  // Goes on after the event with this id, if it is one of ours.
  RunEvents(app::Service& service, app::Caller caller, std::string run_id, std::string_view last_event_id);

  // A BodyStream.
  std::optional<std::string> operator()();

 private:
  std::string log_events(const store::RunView& run);

  app::Service& service_;
  app::Caller caller_;
  std::string run_id_;
  // An event's id is ATTEMPT:SEQUENCE, because a run that is retried starts its log again.
  std::string attempt_;
  std::int64_t first_sequence_ = 0;
  std::optional<store::LogReader> log_;
  std::string state_sent_;
  std::chrono::steady_clock::time_point last_sent_;
  bool has_ended_ = false;
};

}  // namespace proofgate::http
