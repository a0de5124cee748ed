#include "gate/hosted/signed_export.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "gate/hosted/answers.hpp"
#include "gate/hosted/services.hpp"
#include "signing/canonical_json.hpp"
#include "signing/ed25519.hpp"

namespace proofgate::gate {
namespace {

constexpr std::string_view k_pinned_export_keys =
    R"({"keys":[{"kid":"tp-sentinel-export-ed25519-2026-09","x":"rKfORFLuIi74fCI9DZEpefBXcKFU4e_0CuYuSH7Fh98",)"
    R"("notBefore":"2026-09-12"}]})";
constexpr std::string_view k_export_domain{"thoughtproof.sentinel.export.v1\0", 32};
constexpr std::chrono::seconds k_clock_skew{30};

constexpr std::array<std::pair<const char*, const char*>, 2> k_export_places{{
    {"signed_export", "sentinel.verdict.canonical.v1"},
    {"signed_export_v2", "sentinel.verdict.canonical.v2"},
}};

void require_of_export(bool condition, const char* problem) {
  if (!condition) throw base::UsageError(problem);
}

// UTC times in ISO 8601 sort as text. A bound that is no text shuts the window.
bool key_is_current(const Json& key, base::Time now) {
  const std::string today = base::format_time(now);
  const Json& from = base::member(key, "notBefore");
  const Json& until = base::member(key, "notAfter");
  return (from.is_null() || (from.is_string() && from.get<std::string>() <= today)) &&
         (until.is_null() || (until.is_string() && today <= until.get<std::string>())) &&
         answer_text(key, "status") != "revoked";
}

Json trusted_export_keys(const base::Environment& environment) {
  const std::string configured = setting(environment, "SENTINEL_EXPORT_KEYS_JSON");
  Json document;
  try {
    document = base::parse_json(configured.empty() ? k_pinned_export_keys : configured);
  } catch (const base::JsonError&) {
    // The parser's message would quote the variable, which may hold a private key.
    throw base::UsageError("SENTINEL_EXPORT_KEYS_JSON is not JSON, so no key is trusted");
  }
  Json keys = document.is_array() ? document : Json(answer_items(document, "keys"));
  require_of_export(!configured.contains("PRIVATE KEY") &&
                        std::ranges::none_of(keys, [](const Json& key) { return key.contains("d"); }),
                    "SENTINEL_EXPORT_KEYS_JSON holds a private key, so no key is trusted");
  return keys;
}

signing::PublicKey export_key(const std::string& id, const base::Environment& environment, base::Time now) {
  require_of_export(!id.ends_with("-vector"), "it is signed with a test key");
  for (const Json& key : trusted_export_keys(environment)) {
    if (first_answer_text(key, {"kid", "keyId"}) != id) continue;
    require_of_export(key_is_current(key, now), "its key is not valid today");
    return signing::PublicKey(
        base::from_base64(first_answer_text(key, {"x", "publicKey"}), base::Base64::url_unpadded).value_or(""));
  }
  throw base::UsageError("its key is not trusted; list the key in SENTINEL_EXPORT_KEYS_JSON");
}

// Returns the signed content.
Json verified_export(const base::JsonReader& signed_export, const Json& answer, const base::Environment& environment,
                     base::Time now) {
  signed_export["alg"].expect("Ed25519");
  Json members;
  for (const char* name :
       {"artifactSchema", "verificationId", "canonical", "digest", "keyId", "alg", "signedAt", "validUntil"}) {
    members[name] = signed_export[name].json();
  }
  const std::string hex = base::ascii_lower(signed_export["signature"].text());
  const std::string signature = base::from_hex(hex.starts_with("0x") ? hex.substr(2) : hex).value_or("");
  require_of_export(export_key(signed_export["keyId"].text(1), environment, now)
                        .verifies(std::string(k_export_domain) + signing::canonical_json(members), signature),
                    "its signature is wrong");

  const std::string canonical = signed_export["canonical"].text();
  require_of_export(signed_export["digest"].text() == "0x" + base::sha256_hex(canonical), "its digest is wrong");
  require_of_export(signed_export["verificationId"].text(1) == answer_text(answer, "id"),
                    "it belongs to another answer");
  const auto oldest = std::chrono::floor<std::chrono::seconds>(now - k_clock_skew).time_since_epoch().count();
  require_of_export(signed_export["validUntil"].integer() >= oldest, "it has expired");
  return base::parse_json(canonical);
}

}  // namespace

std::string request_binding(const Json& body_sent) {
  return "sha256:" +
         signing::canonical_hash({{"profile", "thoughtproof.mcp.request_binding.v2"}, {"request", body_sent}});
}

std::optional<ExportFault> check_signed_exports(const Json& body_sent, const Json& answer,
                                                const base::Environment& environment, base::Time now) {
  Verdict instead = Verdict::error;
  try {
    bool present = false;
    bool bound = false;
    for (const auto& [place, schema] : k_export_places) {
      if (base::member(answer, place).is_null()) continue;
      present = true;
      const base::JsonReader signed_export(base::member(answer, place), place);
      signed_export["artifactSchema"].expect(schema);
      const Json content = verified_export(signed_export, answer, environment, now);
      if (const auto verdict = answer_verdict(content); !verdict || verdict != answer_verdict(answer)) {
        if (verdict && verdict != Verdict::allow) instead = *verdict;
        throw base::UsageError("the signed verdict is not the one in the answer");
      }
      if (!content.contains("requestHash")) continue;
      require_of_export(content["requestHash"] == request_binding(body_sent), "it was made for another request");
      bound = true;
    }
    require_of_export(present || !is_switched_on(environment, "TP_REQUIRE_SIGNED_BINDING"),
                      "there is none, and TP_REQUIRE_SIGNED_BINDING demands one");
    require_of_export(bound || !present, "it does not name the request that it answers");
    return std::nullopt;
  } catch (const base::UsageError& error) {
    return ExportFault{instead, fmt::format("Sentinel's signed export was rejected: {}.", error.what())};
  }
}

}  // namespace proofgate::gate
