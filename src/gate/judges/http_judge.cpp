#include "gate/judges/judge_client.hpp"

#include "base/json_reader.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "gate/remote.hpp"

namespace proofgate::gate {
namespace {

using std::chrono::milliseconds;

// As in the makers' own clients.
constexpr int k_judge_retries = 2;
constexpr milliseconds k_first_backoff{500};
// English takes about four.
constexpr std::size_t k_most_bytes_per_token = 6;
// The least that every server accepts.
constexpr int k_probe_reply_tokens = 16;

std::string judge_endpoint(const Judge& judge) {
  const std::string_view path = judge.api == JudgeApi::openai ? "/chat/completions" : "/messages";
  auto [url, query] = base::cut(judge.url, "?");
  while (url.ends_with('/')) url.remove_suffix(1);
  std::string endpoint(url);
  if (!base::cut(url, "://").second.contains('/')) endpoint += "/v1";
  if (!endpoint.ends_with(path)) endpoint += path;
  return query.empty() ? endpoint : fmt::format("{}?{}", endpoint, query);
}

Remote judge_remote(const Judge& judge) {
  Remote remote{
      .name = judge_title(judge), .url = judge_endpoint(judge), .secrets = {judge.key}, .timeout = judge.timeout};
  if (judge.api == JudgeApi::anthropic) {
    remote.headers = {{"anthropic-version", "2023-06-01"}, {"x-api-key", judge.key}};
  } else if (!judge.key.empty()) {
    remote.headers = {{"Authorization", "Bearer " + judge.key}};
  }
  return remote;
}

Json judge_request(const Judge& judge, const Prompt& prompt) {
  const Json material{{"role", "user"}, {"content", fenced_exhibits(prompt)}};
  if (judge.api == JudgeApi::anthropic) {
    return {{"model", judge.model},
            {"max_tokens", judge.max_tokens},
            {"system", prompt.instructions},
            {"messages", Json::array({material})},
            {"output_config", {{"format", {{"type", "json_schema"}, {"schema", prompt.schema}}}}}};
  }
  const Json system{{"role", "system"}, {"content", prompt.instructions}};
  const Json schema{{"name", "opinion"}, {"strict", true}, {"schema", prompt.schema}};
  return {{"model", judge.model},
          {"max_tokens", judge.max_tokens},
          {"temperature", 0},
          {"messages", Json::array({system, material})},
          {"response_format", {{"type", "json_schema"}, {"json_schema", schema}}}};
}

std::string header_of(const base::HttpResponse& response, const char* name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? "" : found->second;
}

std::optional<std::string> error_member(const base::HttpResponse& response, std::string_view name) {
  return base::string_member(base::member(base::json_or_null(response.body), "error"), name);
}

bool is_transient(const base::HttpResponse& response) {
  if (response.status < 400) return false;
  if (const std::string advice = header_of(response, "x-should-retry"); !advice.empty()) return advice == "true";
  // OpenAI reports an empty account with 429 too, and waiting does not fill it.
  if (response.status == 429) return error_member(response, "code") != "insufficient_quota";
  return response.status == 408 || response.status == 409 || response.status >= 500;
}

milliseconds backoff(int attempt) {
  const milliseconds full = k_first_backoff * (1 << attempt);
  const auto jitter = static_cast<unsigned char>(base::random_bytes(1)[0]);
  return full - full * jitter / 1024;
}

milliseconds retry_delay(const base::HttpResponse& response, int attempt) {
  if (const auto asked = base::parse_number<std::uint32_t>(header_of(response, "retry-after-ms"))) {
    return milliseconds(*asked);
  }
  const auto asked = base::parse_number<std::uint32_t>(header_of(response, "retry-after"));
  return asked ? std::chrono::seconds(*asked) : backoff(attempt);
}

base::HttpResponse send_with_retries(const Remote& remote, const Json& body, const base::Deadline& deadline) {
  for (int attempt = 0;; ++attempt) {
    const auto may_wait = [&](milliseconds delay) { return attempt < k_judge_retries && delay < deadline.remaining(); };
    milliseconds delay = backoff(attempt);
    try {
      base::HttpResponse response = remote.send(body, deadline);
      delay = retry_delay(response, attempt);
      if (!is_transient(response) || !may_wait(delay)) return response;
    } catch (const RemoteError&) {
      if (!may_wait(delay)) throw;
    }
    deadline.sleep(delay);
  }
}

// The request uses the parameters that every compatible server knows. OpenAI's reasoning models refuse two of them,
// one at a time, and a gateway may pass on only the message. False when the response is no such refusal.
bool drop_refused_parameter(const base::HttpResponse& response, Json& body) {
  if (response.status != 400 && response.status != 422) return false;
  const std::string refusal = error_member(response, "param").value_or(response.body);
  for (const std::string name : {"max_tokens", "temperature"}) {
    if (!refusal.contains(name) || !body.contains(name)) continue;
    if (name == "max_tokens") body["max_completion_tokens"] = Json(body[name]);
    body.erase(name);
    return true;
  }
  return false;
}

std::size_t tokens_used(const Json& answer, std::string_view kind) {
  const Json& count = base::member(base::member(answer, "usage"), kind);
  return count.is_number_unsigned() ? count.get<std::size_t>() : 0;
}

// Ollama cuts a prompt that exceeds its context from the front, where the mandate is, and says nothing. No tokeniser is
// needed to see that: the same prompt, made longer by as much as the reply took, must be counted that much longer. A
// server that does not say it is Ollama is tried when its count is too low for ordinary text.
void expect_whole_prompt_read(const Judge& judge, const Remote& remote, Json body, const Json& answer,
                              const base::Deadline& deadline) {
  const std::size_t read = tokens_used(answer, "prompt_tokens");
  const bool is_suspect = base::member(answer, "system_fingerprint") == "fp_ollama" ||
                          base::dump_json(body["messages"]).size() > read * k_most_bytes_per_token;
  if (read == 0 || !is_suspect) return;
  const std::size_t added =
      std::clamp<std::size_t>(tokens_used(answer, "completion_tokens"), 1, static_cast<std::size_t>(judge.max_tokens));
  auto& material = body["messages"].back()["content"].get_ref<std::string&>();
  for (std::size_t token = 0; token < added; ++token) material += " 0";
  body[body.contains("max_tokens") ? "max_tokens" : "max_completion_tokens"] = k_probe_reply_tokens;
  if (tokens_used(remote.read(send_with_retries(remote, body, deadline)), "prompt_tokens") >= read + added) return;
  remote.fail(fmt::format(
      "its server kept only {} tokens of the question and cut the rest. Give it a larger context: for Ollama, raise "
      "OLLAMA_CONTEXT_LENGTH.",
      read));
}

// A reply that was cut off, refused or filtered is no opinion, even if what arrived can be read.
std::string finished_reply(const Judge& judge, const Remote& remote, const Json& answer) {
  const base::JsonReader reader(answer);
  const auto expect_stop = [&](const Json& holder, std::string_view name, std::string_view normal) {
    const std::string reason = base::string_member(holder, name).value_or("none");
    if (reason != normal) remote.fail(fmt::format("the reply was not finished ({}: {})", name, base::head(reason, 40)));
  };
  if (judge.api == JudgeApi::openai) {
    const base::JsonReader choice = reader["choices"].items(1, 1).front();
    expect_stop(choice.json(), "finish_reason", "stop");
    if (!base::string_member(choice["message"].json(), "refusal").value_or("").empty())
      remote.fail("it refused to answer");
    return choice["message"]["content"].text();
  }
  expect_stop(answer, "stop_reason", "end_turn");
  std::string text;
  for (const base::JsonReader& block : reader["content"].items()) {
    if (block["type"].text() == "text") text += block["text"].text();
  }
  return text;
}

}  // namespace

Reply ask_over_http(const Judge& judge, const Prompt& prompt, const base::Deadline& deadline) {
  const Remote remote = judge_remote(judge);
  // The name is not shown: a common mistake is to write the key in its place.
  if (!judge.key_variable.empty() && judge.key.empty()) {
    remote.fail(
        "its key is missing. Set the environment variable that its key_variable names (ANTHROPIC_API_KEY by "
        "default for Anthropic).");
  }
  Json body = judge_request(judge, prompt);
  base::HttpResponse response = send_with_retries(remote, body, deadline);
  while (judge.api == JudgeApi::openai && drop_refused_parameter(response, body))
    response = send_with_retries(remote, body, deadline);
  const Json answer = remote.read(response);
  expect_whole_prompt_read(judge, remote, std::move(body), answer, deadline);
  return {base::string_member(answer, "model").value_or(""), base::parse_json(finished_reply(judge, remote, answer))};
}

}  // namespace proofgate::gate
