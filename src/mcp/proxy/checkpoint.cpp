#include "mcp/proxy/checkpoint.hpp"

#include "base/text.hpp"
#include "mcp/tool.hpp"

namespace proofgate::mcp {
namespace {

// A backstop: the guard and a question each have a shorter limit of their own.
constexpr std::chrono::hours k_holding_limit{1};
constexpr std::chrono::seconds k_judging_grace{5};

Json refusal(Revision revision, std::string_view why) {
  const std::string text = fmt::format("The tool has not run. {}", why);
  return finished_result(tool_result_json({.text = text, .is_error = true}), revision);
}

// In valid JSON a bare carriage return is only white space, but some servers would end a message at it.
std::string as_one_line(std::string_view line) {
  std::string text(base::without_bom(line));
  std::erase(text, '\r');
  return text;
}

}  // namespace

void Checkpoint::take(const Json& message, std::string_view line) {
  try {
    route(message, as_one_line(line));
  } catch (const RpcError& error) {
    const Json& id = base::member(message, "id");
    host_.send(error_response(is_rpc_id(id) ? id : Json(), base::member(message, "params"), error));
  }
}

void Checkpoint::finish() {
  questions_.close();
  calls_.wait_until_idle(k_judging_grace);
}

void Checkpoint::route(const Json& message, std::string line) {
  const Json& params = base::member(message, "params");
  const auto method = base::string_member(message, "method");
  const bool is_response = !message.contains("method") && (message.contains("result") || message.contains("error"));
  if (!method && !is_response)
    throw RpcError(RpcCode::invalid_request, R"(Expected one object with a "method". The proxy takes no batches)");
  if (is_response && questions_.take_response(message)) return;
  if (method == "tools/call") {
    hold(message, std::move(line));
    return;
  }
  if (method == "initialize") handshake_can_ask_ = can_show_form(base::member(params, "capabilities"));
  const std::scoped_lock lock(order_);
  if (method == "notifications/cancelled") calls_.cancel(base::dump_json(base::member(params, "requestId")));
  server_.send_line(std::move(line));
}

void Checkpoint::hold(const Json& message, std::string line) {
  const Json& id = base::member(message, "id");
  const Json& params = base::member(message, "params");
  const auto tool = base::string_member(params, "name");
  if (!is_rpc_id(id)) throw RpcError(RpcCode::invalid_request, R"(A tool call needs a string or number as "id")");
  if (!tool) throw RpcError(RpcCode::invalid_params, "params.name must name the tool");
  const auto stateless = stateless_revision(params);
  Held held{message,
            std::move(line),
            {.tool = *tool, .arguments = call_arguments(params)},
            stateless.value_or(k_newest_with_handshake),
            stateless ? can_show_form(stateless_capabilities(params)) : handshake_can_ask_};
  calls_.submit(base::dump_json(id), [this, held = std::move(held)](const base::Cancellation& cancellation) mutable {
    settle(std::move(held), cancellation);
  });
}

void Checkpoint::settle(Held held, const base::Cancellation& cancellation) {
  const Json id = held.message.at("id");
  std::optional<Json> result;
  try {
    result = judge(held, base::Deadline(k_holding_limit, cancellation));
  } catch (const std::exception& failure) {
    result = refusal(held.revision, fmt::format("Proofgate could not check the call: {}", failure.what()));
  }
  const std::scoped_lock lock(order_);
  calls_.release(base::dump_json(id));
  if (cancellation.cancelled()) return;
  if (result) {
    host_.send(rpc_result(id, std::move(*result)));
  } else {
    server_.send_line(std::move(held.line));
  }
}

std::optional<Json> Checkpoint::judge(Held& held, const base::Deadline& deadline) {
  deadline.check();
  Json& params = held.message.at("params");
  if (const auto reply = questions_.take_retry(params)) {
    held.line = base::dump_json(held.message);
    return judge_answered(held, *reply, deadline);
  }
  const app::GuardAnswer answer = guard_(held.call, false, deadline);
  if (answer.permission == app::Permission::pass) return std::nullopt;
  if (answer.permission == app::Permission::deny) return refusal(held.revision, answer.reason);
  if (!held.can_ask) {
    return refusal(held.revision, answer.reason +
                                      "\nIt needs the user's approval, which this host cannot ask for. "
                                      "The user can do it themselves, or add it to the proxy's mandate.");
  }
  const Json question = question_about(params, answer.reason);
  if (is_stateless(held.revision)) return questions_.input_required(question, params);
  return judge_answered(held, questions_.ask(question, host_, deadline), deadline);
}

// The guard is asked again, since a limit may have been reached or a commit made while the user thought about it.
std::optional<Json> Checkpoint::judge_answered(const Held& held, Reply reply, const base::Deadline& deadline) {
  if (reply == Reply::no) return refusal(held.revision, "Proofgate asked the user, who did not approve the call.");
  if (reply == Reply::none)
    return refusal(held.revision, "Proofgate needs the user's approval, and none came in time.");
  const app::GuardAnswer answer = guard_(held.call, true, deadline);
  if (answer.permission == app::Permission::pass) return std::nullopt;
  return refusal(held.revision, answer.reason);
}

}  // namespace proofgate::mcp
