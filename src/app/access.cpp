#include "app/access.hpp"

#include <re2/re2.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace proofgate::app {
namespace {

// No token has these ids.
constexpr const char* k_stranger_id = "stranger";

}  // namespace

bool Caller::may_read(const store::Audience& audience) const {
  return audience.is_public || audience.caller == k_guest_id || may_cancel(audience);
}

bool Caller::may_cancel(const store::Audience& audience) const {
  return sees_everything() || (role == Role::member && audience.caller == id);
}

Exposure exposure_of(bool listens_on_loopback, const ServerSettings& settings) {
  return listens_on_loopback && !settings.has_proxy() ? Exposure::this_machine : Exposure::network;
}

Access::Access(store::CallerStore& callers, Exposure exposure)
    : callers_(callers), exposure_(exposure), has_tokens_(callers.has_tokens()) {
  if (exposure == Exposure::network && !has_tokens_) {
    throw base::UsageError(
        "other machines could reach this server, and it has no tokens; run `proofgate tokens add NAME` first, or pass "
        "--public to let anyone start runs");
  }
}

bool Access::trusts_everyone() {
  if (exposure_ != Exposure::this_machine || has_tokens_) return false;
  // Under load, requests share one look for the first token, which would cost as much as reading a run.
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_.load()) return true;
  if (callers_.has_tokens()) has_tokens_ = true;
  if (!has_tokens_) next_look_ = now + std::chrono::milliseconds(2);
  return !has_tokens_;
}

std::optional<Caller> Access::identify(std::optional<std::string_view> token) {
  if (trusts_everyone()) return Caller::local();
  if (!token) return exposure_ == Exposure::open_to_public ? Caller{k_guest_id, Role::guest} : Caller{k_stranger_id};
  // A secret has 256 random bits, so a fast hash protects it, and the time of the look-up gives nothing away.
  const auto found = callers_.find_token(base::sha256_hex(*token));
  if (!found) return std::nullopt;
  return Caller{found->id, found->is_operator ? Role::server_operator : Role::member};
}

std::string issue_token(store::CallerStore& callers, const std::string& name, bool is_operator) {
  if (!RE2::FullMatch(name, R"([[:alnum:]][\w.@-]{0,63})")) {
    throw base::UsageError("a token's name has up to 64 letters, digits and ._@- and starts with a letter or digit");
  }
  std::string secret = "pgt_" + base::to_base64(base::random_bytes(32), base::Base64::url_unpadded);
  if (!callers.add_token({base::random_uuid(), name, is_operator, base::now()}, base::sha256_hex(secret))) {
    throw base::UsageError(
        fmt::format("a token named {0} exists; choose another name, or run `proofgate tokens revoke {0}`", name));
  }
  return secret;
}

void revoke_token(store::CallerStore& callers, const std::string& name) {
  if (callers.revoke_token(name)) return;
  throw base::UsageError(
      fmt::format("no token in use is named {}; `proofgate tokens list` shows the names", base::printable(name)));
}

}  // namespace proofgate::app
