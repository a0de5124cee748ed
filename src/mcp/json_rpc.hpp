#pragma once

#include <cstdint>
#include <mutex>

#include "base/json.hpp"

namespace proofgate::mcp {

enum class RpcCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  unsupported_version = -32022,
};

class RpcError : public base::Error {
 public:
  RpcError(RpcCode code, const std::string& message) : Error(message), code_(code) {}
  RpcCode code() const { return code_; }

 private:
  RpcCode code_;
};

Json rpc_result(const Json& id, Json result);
Json rpc_error(const Json& id, RpcCode code, std::string_view message);

// Writes one message a line, from any thread.
class Output {
 public:
  explicit Output(int descriptor) : descriptor_(descriptor) {}

  // Once the host has gone, messages are dropped: the end of the input follows, and ends the server.
  void send(const Json& message) noexcept;

 private:
  int descriptor_;
  std::mutex mutex_;
  bool broken_ = false;
};

// Gathers the answers to a batch, and sends them together when its last call lets go of it.
class Batch {
 public:
  explicit Batch(Output& output) : output_(output) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  void add(Json answer);

 private:
  Output& output_;
  std::mutex mutex_;
  Json answers_ = Json::array();
};

}  // namespace proofgate::mcp
