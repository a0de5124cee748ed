#pragma once

#include <atomic>

#include "app/settings/server_settings.hpp"
#include "store/caller_store.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// Each may do all that the one before may.
enum class Role {
  // Has no token. Reads public runs, and checks evidence.
  stranger,
  // Has no token, on a server that is open to the public. Starts runs, which anyone with their id may then read.
  guest,
  // Has a token. Lists and cancels its own runs, and asks the gate.
  member,
  // Has an operator's token, or is a user of this machine. Sees every run and decision.
  server_operator,
};
constexpr auto enum_names(Role) { return std::array{"stranger", "guest", "member", "operator"}; }

struct Caller {
  // Empty for a user of this machine.
  std::string id;
  Role role = Role::stranger;

  static Caller local() { return {"", Role::server_operator}; }

  bool sees_everything() const { return role == Role::server_operator; }
  // A server with no tokens takes everyone for a user of this machine.
  bool has_token() const { return role >= Role::member && !id.empty(); }
  bool may_read(const store::Audience& audience) const;
  bool may_cancel(const store::Audience& audience) const;
};

// All callers without a token have this one id, so what is stored under it is nobody's own.
constexpr const char* k_guest_id = "guest";

enum class Exposure {
  // Only this machine can connect, so no token is needed until one exists.
  this_machine,
  network,
  open_to_public,
};

// Of a server that is not open to the public. A proxy in front of a loopback address lets other machines in too.
Exposure exposure_of(bool listens_on_loopback, const ServerSettings& settings);

// Tells who a caller of the service is. Tokens that are added or revoked count at once, with no restart.
class Access {
 public:
  // Throws base::UsageError rather than offer a server with no tokens to the network.
  Access(store::CallerStore& callers, Exposure exposure);

  // Nothing for a token that is not known, or was revoked.
  std::optional<Caller> identify(std::optional<std::string_view> token);

 private:
  bool trusts_everyone();

  store::CallerStore& callers_;
  Exposure exposure_;
  // Revoking the last token does not open the server again.
  std::atomic<bool> has_tokens_;
  std::atomic<std::chrono::steady_clock::time_point> next_look_{};
};

// Returns the secret, which cannot be had again. Both throw base::UsageError.
std::string issue_token(store::CallerStore& callers, const std::string& name, bool is_operator);
void revoke_token(store::CallerStore& callers, const std::string& name);

}  // namespace proofgate::app
