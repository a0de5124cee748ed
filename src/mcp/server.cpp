#include "mcp/server.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "mcp/call_pool.hpp"
#include "mcp/json_rpc.hpp"
#include "mcp/revision.hpp"

namespace proofgate::mcp {
namespace {

constexpr std::size_t k_max_line_bytes = 4 * base::k_mib;
// A backstop: each step of a tool has a shorter limit of its own.
constexpr std::chrono::hours k_call_limit{1};
constexpr std::chrono::seconds k_closing_grace{5};

using Answer = std::function<void(Json)>;

std::string shown_name(std::string_view name) { return base::printable(base::head(name, 128)); }

struct ToolCall {
  Json id;
  Revision revision;
  const Tool* tool;
  Json arguments;
  Json progress_token;

  Json response(const gate::Call& call) const {
    ToolResult result{.is_error = true};
    try {
      call.deadline.check();
      result = (*tool)(arguments, call);
    } catch (const InvalidArguments& error) {
      result.text = fmt::format("Invalid arguments: {}", error.what());
      if (revision < Revision::r2025_11_25) return rpc_error(id, RpcCode::invalid_params, result.text);
    } catch (const std::exception& error) {
      result.text = error.what();
    }
    return rpc_result(id, finished_result(tool_result_json(std::move(result)), revision));
  }
};

class Session {
 public:
  Session(const Tools& tools, int output) : tools_(tools), output_(output) {}

  void serve(int input) {
    read_messages(input, k_max_line_bytes, output_, [&](const Json& message, std::string_view) { take_line(message); });
    calls_.wait_until_idle(k_closing_grace);
  }

 private:
  void take_line(const Json& message) {
    // Only one revision has batches.
    if (message.is_array() && !message.empty() && message.size() <= CallPool::k_max_open &&
        negotiated_ == Revision::r2025_03_26) {
      const auto batch = std::make_shared<Batch>(output_);
      for (const Json& item : message) take_message(item, [batch](Json answer) { batch->add(std::move(answer)); });
    } else {
      take_message(message, [this](const Json& answer) { output_.send(answer); });
    }
  }

  void take_message(const Json& message, const Answer& answer) {
    const Json& id = base::member(message, "id");
    const Json& params = base::member(message, "params");
    const auto method = base::string_member(message, "method");
    // We send no requests, so a response is stray.
    if (!method && (message.contains("result") || message.contains("error"))) return;
    if (!method || base::member(message, "jsonrpc") != "2.0" || (message.contains("id") && !is_rpc_id(id))) {
      constexpr std::string_view k_expected =
          R"(Expected one object with "jsonrpc": "2.0", a "method", and a string or number as "id")";
      answer(is_rpc_id(id) ? rpc_error(id, RpcCode::invalid_request, k_expected)
                           : output_.error_without_id(RpcCode::invalid_request, k_expected));
    } else if (id.is_null()) {
      if (method == "notifications/cancelled") calls_.cancel(base::dump_json(base::member(params, "requestId")));
    } else {
      try {
        take_request(id, *method, params, answer);
      } catch (const RpcError& error) {
        answer(error_response(id, params, error));
      }
    }
  }

  void take_request(const Json& id, const std::string& method, const Json& params, const Answer& answer) {
    if (!params.is_null() && !params.is_object()) throw RpcError(RpcCode::invalid_params, "params must be an object");
    if (method == "initialize") {
      negotiated_ = negotiate(params);
      answer(rpc_result(id, initialize_result(negotiated_)));
      return;
    }
    // Chosen for each request, since some hosts send `initialize` after a successful discovery.
    const Revision revision = stateless_revision(params).value_or(negotiated_);
    if (method == "tools/call") {
      start_call(id, revision, params, answer);
    } else if (method == "tools/list") {
      answer(rpc_result(id, cacheable_result({{"tools", tool_definitions()}}, revision)));
    } else if (method == "server/discover") {
      if (!is_stateless(revision))
        throw RpcError(RpcCode::invalid_params, "params._meta must name the protocol version");
      answer(rpc_result(id, cacheable_result(discover_result(), revision)));
    } else if (method == "ping" && !is_stateless(revision)) {
      answer(rpc_result(id, Json::object()));
    } else {
      throw RpcError(RpcCode::method_not_found, "Method not found: " + shown_name(method));
    }
  }

  void start_call(const Json& id, Revision revision, const Json& params, const Answer& answer) {
    const std::string name = base::string_member(params, "name").value_or("");
    const auto tool = tools_.find(name);
    if (tool == tools_.end()) throw RpcError(RpcCode::invalid_params, "Unknown tool: " + shown_name(name));
    ToolCall call{id, revision, &tool->second, call_arguments(params),
                  base::member(base::member(params, "_meta"), "progressToken")};
    calls_.submit(base::dump_json(id), [this, call = std::move(call), answer](const auto& cancellation) {
      run_call(call, cancellation, answer);
    });
  }

  void run_call(const ToolCall& call, const base::Cancellation& cancellation, const Answer& answer) {
    int steps = 0;
    const auto report = [&](const std::string& message) {
      if (!is_rpc_id(call.progress_token) || cancellation.cancelled()) return;
      output_.send({{"jsonrpc", "2.0"},
                    {"method", "notifications/progress"},
                    {"params", {{"progressToken", call.progress_token}, {"progress", ++steps}, {"message", message}}}});
    };
    Json response = call.response({base::Deadline(k_call_limit, cancellation), report});
    calls_.release(base::dump_json(call.id));
    if (!cancellation.cancelled()) answer(std::move(response));
  }

  const Tools& tools_;
  Output output_;
  Revision negotiated_ = k_newest_with_handshake;
  // Last, so that its threads have ended before what they use goes.
  CallPool calls_;
};

}  // namespace

void serve(const Tools& tools, int input, int output) { Session(tools, output).serve(input); }

}  // namespace proofgate::mcp
