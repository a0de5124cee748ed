#include "evidence/bundle_manifest.hpp"

#include "base/hash.hpp"
#include "evidence/report.hpp"
#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::size_t k_max_manifest_files_bytes = 2 << 20;

Json manifest_file_json(const ManifestFile& entry) {
  constexpr std::array k_roles{"RECEIPT", "REPORT", "VERIFICATION_CONTRACT", "RAW_LOGS"};
  const bool is_log = entry.file == BundleFile::logs;
  Json json = Json::object();
  json["path"] = base::name_of(entry.file);
  json["role"] = k_roles.at(static_cast<std::size_t>(entry.file));
  json["mediaType"] = is_log ? "application/x-ndjson" : "application/json";
  json["sha256"] = entry.sha256;
  json["bytes"] = entry.bytes;
  if (is_log) json["redactionProfile"] = "proofrunner-secrets-v1";
  return json;
}

std::vector<ManifestFile> read_manifest_files(const base::JsonReader& json) {
  std::vector<ManifestFile> files;
  std::size_t total_bytes = 0;
  for (const auto& item : json.items(2, 4)) {
    const auto file = item["path"].named<BundleFile>();
    if (!files.empty() && file <= files.back().file) item.fail("is out of order");
    files.push_back({file, read_sha256(item["sha256"]), static_cast<std::size_t>(item["bytes"].integer(0))});
    total_bytes += files.back().bytes;
    if (files.back().bytes > k_max_entry_bytes || total_bytes > k_max_manifest_files_bytes) item.fail("is too large");
  }
  if (files.at(1).file != BundleFile::report) json.fail("must start with the receipt and the report");
  return files;
}

}  // namespace

std::string manifest_text(const Manifest& manifest) {
  Json json{{"bundleVersion", "1"}, {"contractVersion", k_contract_version}, {"createdAt", manifest.created_at}};
  json["receipt"] = {{"id", manifest.receipt_id}, {"payloadHash", manifest.payload_hash}, {"keyId", manifest.key_id}};
  for (const ManifestFile& file : manifest.files) json["files"].push_back(manifest_file_json(file));
  json["omissions"] = Json::array();
  if (manifest.log_omission) {
    json["omissions"].push_back(
        {{"path", base::name_of(BundleFile::logs)}, {"reason", base::name_of(*manifest.log_omission)}});
  }
  json["metadata"] = {{"manifestPath", k_manifest_path},
                      {"signaturePath", k_signature_path},
                      {"checksumsPath", k_checksums_path},
                      {"digestExclusions", {k_manifest_path, k_signature_path, k_checksums_path}}};
  return signing::canonical_json(json);
}

std::string signature_text(const ManifestSignature& signature) {
  return signing::canonical_json({{"bundleVersion", "1"},
                                  {"keyId", signature.key_id},
                                  {"canonicalization", "JCS-RFC8785"},
                                  {"hashAlgorithm", "SHA-256"},
                                  {"manifestHash", signature.manifest_hash},
                                  {"signatureAlgorithm", "Ed25519"},
                                  {"signature", signature.signature}});
}

Manifest read_manifest(const base::JsonReader& json) {
  const base::JsonReader receipt = json["receipt"];
  Manifest manifest{.receipt_id = read_uuid(receipt["id"]),
                    .payload_hash = read_sha256(receipt["payloadHash"]),
                    .key_id = receipt["keyId"].text(1),
                    .created_at = read_time(json["createdAt"]),
                    .files = read_manifest_files(json["files"])};
  for (const auto& omission : json["omissions"].items(0, 1)) {
    if (manifest.files.back().file == BundleFile::logs) omission.fail("omits logs that are there");
    manifest.log_omission = omission["reason"].named<LogOmission>();
  }
  return manifest;
}

ManifestSignature read_manifest_signature(const base::JsonReader& json) {
  return {json["keyId"].text(1), read_sha256(json["manifestHash"]), read_signature(json["signature"])};
}

std::string checksums_text(const Manifest& manifest, std::string_view manifest_entry,
                           std::string_view signature_entry) {
  std::string text;
  const auto add = [&](std::string_view hash, std::string_view path) { text += fmt::format("{}  {}\n", hash, path); };
  for (const ManifestFile& entry : manifest.files) add(entry.sha256, base::name_of(entry.file));
  add(base::sha256_hex(manifest_entry), k_manifest_path);
  add(base::sha256_hex(signature_entry), k_signature_path);
  return text;
}

}  // namespace proofgate::evidence
