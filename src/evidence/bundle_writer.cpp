#include <deque>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "evidence/bundle.hpp"
#include "evidence/bundle_redaction.hpp"
#include "evidence/receipt_text.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::size_t k_max_bundled_log_bytes = 512 << 10;

// Nothing when a verifier might refuse one of its records.
std::optional<std::string> bundled_log_text(const BundleLog& log) {
  std::deque<std::string> lines;
  std::size_t bytes = 0;
  bool is_safe = true;
  log.read_backwards([&](std::int64_t sequence, const LogRecord& record) {
    const auto content = redact_for_bundle(record.content);
    std::string line = signing::canonical_json({{"sequence", sequence},
                                                {"stream", base::name_of(record.stream)},
                                                {"content", content.value_or(record.content)},
                                                {"createdAt", base::format_time(record.created_at)},
                                                {"expiresAt", base::format_time(record.created_at + log.retention)}});
    bytes += line.size() + 1;
    if (bytes > k_max_bundled_log_bytes) return false;
    lines.push_front(std::move(line));
    is_safe = content.has_value();
    return is_safe;
  });
  if (!is_safe) return std::nullopt;
  std::string text;
  for (const std::string& line : lines) text.append(line) += '\n';
  return text;
}

}  // namespace

std::string write_bundle(const BundleContent& content, const signing::Signer& signer) {
  Manifest manifest{content.run_id, content.receipt.payload_hash, signer.key_id, content.created_at};
  std::vector<std::pair<BundleFile, std::string>> files;
  files.emplace_back(BundleFile::receipt, content.receipt.text + "\n");
  files.emplace_back(BundleFile::report, std::string(report_text_of(content.receipt.text)) + "\n");
  if (content.contract) {
    files.emplace_back(BundleFile::contract, signing::canonical_json(contract_json(*content.contract)) + "\n");
  }
  if (auto log = bundled_log_text(content.log); !log) {
    manifest.log_omission = LogOmission::redaction_unsafe;
  } else if (log->empty()) {
    manifest.log_omission = content.log.omission;
  } else {
    files.emplace_back(BundleFile::logs, std::move(*log));
  }

  std::vector<ZipEntry> entries;
  for (const auto& [file, data] : files) {
    manifest.files.push_back({file, base::sha256_hex(data), data.size()});
    entries.push_back({base::name_of(file), data});
  }
  const std::string signed_bytes = manifest_text(manifest);
  const std::string manifest_entry = signed_bytes + "\n";
  const std::string signature_entry =
      signature_text({signer.key_id, base::sha256_hex(signed_bytes), base::to_base64(signer.key.sign(signed_bytes))}) +
      "\n";
  const std::string checksums = checksums_text(manifest, manifest_entry, signature_entry);
  entries.push_back({k_manifest_path, manifest_entry});
  entries.push_back({k_signature_path, signature_entry});
  entries.push_back({k_checksums_path, checksums});
  return write_zip(entries);
}

}  // namespace proofgate::evidence
