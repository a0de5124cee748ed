#include "hooks/payload.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "hooks/host_event.hpp"

namespace proofgate::hooks {
namespace {

constexpr std::size_t k_max_payload_bytes = 32 * base::k_mib;

// The agent chooses the names in a tool's input, so the event's must come before those.
Json event_name_in(std::string_view text) {
  static const RE2 name(R"re("(hook_event_name|agent_action_name|tool_input|tool_info)"\s*:\s*(?:"(\w+)")?)re");
  std::string key;
  std::string value;
  if (!RE2::PartialMatch({text.data(), text.size()}, name, &key, &value)) return Json::object();
  return {{key, value}};
}

Payload parsed_payload(const std::string& text) {
  try {
    if (text.size() <= k_max_payload_bytes) return {base::parse_json(text)};
    return {event_name_in(text),
            fmt::format("The hook's input is larger than the limit of {}. Put the long text in a file, and name that "
                        "file instead.",
                        base::format_bytes(k_max_payload_bytes))};
  } catch (const base::JsonError& fault) {
    return {event_name_in(text), fault.what()};
  }
}

}  // namespace

Payload read_payload() {
  std::string text;
  // The rest is read too, since a host takes a closed pipe for a hook that failed.
  const auto keep = [&](std::string_view chunk) {
    if (text.size() <= k_max_payload_bytes) text += chunk;
  };
  while (base::read_chunk(STDIN_FILENO, keep)) continue;
  Payload payload = parsed_payload(text);
  if (payload.fault.empty() || !needs_no_answer(payload.json)) return payload;
  // A call has run, whatever it printed.
  Json call = base::json_or_null(std::string(base::cut(text, R"(,"tool_response":)").first) + "}");
  return call.is_object() ? Payload{std::move(call)} : std::move(payload);
}

}  // namespace proofgate::hooks
