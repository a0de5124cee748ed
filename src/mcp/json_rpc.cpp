#include "mcp/json_rpc.hpp"

#include "base/fd.hpp"
#include "base/text.hpp"
#include "mcp/line_reader.hpp"
#include "mcp/revision.hpp"

namespace proofgate::mcp {

Json rpc_result(const Json& id, Json result) { return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}}; }

Json rpc_error(const Json& id, RpcCode code, std::string_view message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}};
}

void Output::send_line(std::string line) noexcept {
  const std::scoped_lock lock(mutex_);
  if (broken_) return;
  try {
    base::write_all(descriptor_, std::move(line) + "\n", "cannot send a message");
  } catch (const std::exception&) {
    broken_ = true;
  }
}

Json Output::error_without_id(RpcCode code, std::string_view message) const {
  Json error = rpc_error(nullptr, code, message);
  if (!sends_null_id_) error.erase("id");
  return error;
}

void Output::follow_handshake(const Json& message) {
  if (base::member(message, "method") == "initialize")
    sends_null_id_ = negotiate(base::member(message, "params")) < Revision::r2025_11_25;
}

void read_messages(int input, std::size_t max_bytes, Output& output,
                   const std::function<void(const Json&, std::string_view)>& on_message, int stop_descriptor) {
  const auto take_line = [&](std::string_view line) {
    Json message;
    try {
      message = base::parse_json(line);
    } catch (const base::JsonError& error) {
      output.send(output.error_without_id(RpcCode::parse_error, error.what()));
      return;
    }
    output.follow_handshake(message);
    on_message(message, line);
  };
  const auto refuse_size = [&] {
    output.send(output.error_without_id(RpcCode::invalid_request,
                                        "The message is larger than the limit of " + base::format_bytes(max_bytes)));
  };
  read_lines(input, max_bytes, take_line, refuse_size, stop_descriptor);
}

Batch::~Batch() {
  if (!answers_.empty()) output_.send(answers_);
}

void Batch::add(Json answer) {
  const std::scoped_lock lock(mutex_);
  answers_.push_back(std::move(answer));
}

}  // namespace proofgate::mcp
