#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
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

inline bool is_rpc_id(const Json& id) { return id.is_string() || id.is_number(); }

Json rpc_result(const Json& id, Json result);
Json rpc_error(const Json& id, RpcCode code, std::string_view message);

// Writes one message a line, from any thread.
class Output {
 public:
  explicit Output(int descriptor) : descriptor_(descriptor) {}

  // Once the reader has gone, messages are dropped: the end of its own output follows, and ends the session.
  void send(const Json& message) noexcept { send_line(base::dump_json(message)); }
  void send_line(std::string line) noexcept;

  // The error for a message whose id cannot be told. Its id is null, until revision 2025-11-25 leaves it out.
  Json error_without_id(RpcCode code, std::string_view message) const;
  // Learns the revision from the client's `initialize`.
  void follow_handshake(const Json& message);

 private:
  int descriptor_;
  std::atomic<bool> sends_null_id_ = false;
  std::mutex mutex_;
  bool broken_ = false;
};

// Reads as read_lines does, and gives each line with its value. It answers a line that is too long or no JSON itself.
void read_messages(int input, std::size_t max_bytes, Output& output,
                   const std::function<void(const Json&, std::string_view)>& on_message, int stop_descriptor = -1);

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
