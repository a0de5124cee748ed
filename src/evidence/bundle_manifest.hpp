#pragma once

#include <span>

#include "base/json_reader.hpp"
#include "evidence/zip.hpp"

namespace proofgate::evidence {

// The manifest's files in their order. The first two are always there.
enum class BundleFile { receipt, report, contract, logs };
constexpr auto enum_names(BundleFile) {
  return std::array{"receipt.json", "report.json", "verification-contract.json", "logs/raw.ndjson"};
}

// These follow the manifest's files.
constexpr std::string_view k_manifest_path = "bundle-manifest.json";
constexpr std::string_view k_signature_path = "bundle-manifest.sig";
constexpr std::string_view k_checksums_path = "checksums.txt";

enum class LogOmission { unavailable, expired, redaction_unsafe };
constexpr auto enum_names(LogOmission) {
  return std::array{"RAW_LOG_UNAVAILABLE", "RAW_LOG_EXPIRED", "RAW_LOG_REDACTION_UNSAFE"};
}

struct ManifestFile {
  BundleFile file;
  std::string sha256;
  std::size_t bytes;
};

struct Manifest {
  std::string receipt_id;
  std::string payload_hash;
  std::string key_id;
  std::string created_at;
  std::vector<ManifestFile> files;
  std::optional<LogOmission> log_omission;
};

struct ManifestSignature {
  std::string key_id;
  std::string manifest_hash;
  // In base64.
  std::string signature;
};

// Canonical, without the line feed that ends each entry.
std::string manifest_text(const Manifest& manifest);
std::string signature_text(const ManifestSignature& signature);

// These throw base::JsonError, and pass over unknown members: compare the entry with the text of the result.
Manifest read_manifest(const base::JsonReader& json);
ManifestSignature read_manifest_signature(const base::JsonReader& json);

// As sha256sum prints it, for the manifest's files, the manifest and its signature.
std::string checksums_text(const Manifest& manifest, std::string_view manifest_entry, std::string_view signature_entry);

}  // namespace proofgate::evidence
