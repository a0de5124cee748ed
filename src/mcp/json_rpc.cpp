#include "mcp/json_rpc.hpp"

#include "base/fd.hpp"

namespace proofgate::mcp {

Json rpc_result(const Json& id, Json result) { return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}}; }

Json rpc_error(const Json& id, RpcCode code, std::string_view message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}};
}

void Output::send(const Json& message) noexcept {
  const std::scoped_lock lock(mutex_);
  if (broken_) return;
  try {
    base::write_all(descriptor_, base::dump_json(message) + "\n", "cannot write to the host");
  } catch (const std::exception&) {
    broken_ = true;
  }
}

Batch::~Batch() {
  if (!answers_.empty()) output_.send(answers_);
}

void Batch::add(Json answer) {
  const std::scoped_lock lock(mutex_);
  answers_.push_back(std::move(answer));
}

}  // namespace proofgate::mcp
