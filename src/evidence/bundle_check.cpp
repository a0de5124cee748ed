#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/bundle.hpp"
#include "evidence/bundle_redaction.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

// The steps of the wire contract, in its order. Each throws BadBundle.
class BundleChecker {
 public:
  BundleChecker(std::string_view archive, const signing::KeyLookup& find_key)
      : entries_(read_zip(archive)), find_key_(find_key) {}

  BundleCheck run() {
    step(BundleFault::manifest_invalid, &BundleChecker::load_manifest);
    step(BundleFault::manifest_coverage_mismatch, &BundleChecker::check_paths);
    step(BundleFault::checksum_mismatch, &BundleChecker::check_hashes);
    step(BundleFault::invalid_manifest_signature, &BundleChecker::check_signature);
    step(BundleFault::invalid_receipt, &BundleChecker::load_receipt);
    step(BundleFault::receipt_report_mismatch, &BundleChecker::check_report);
    step(BundleFault::contract_mismatch, &BundleChecker::check_contract);
    step(BundleFault::manifest_invalid, &BundleChecker::check_logs);
    return {.bundle_id = signature_.manifest_hash, .report = std::move(report_)};
  }

 private:
  void step(BundleFault fault, void (BundleChecker::*work)()) {
    fault_ = fault;
    try {
      (this->*work)();
    } catch (const base::JsonError& error) {
      throw BadBundle(fault, error.what());
    }
  }

  void require(bool holds, std::string_view subject, std::string_view problem) const {
    if (!holds) throw BadBundle(fault_, fmt::format("{} {}", subject, problem));
  }

  std::optional<std::string_view> find_entry(std::string_view path) const {
    const auto found = std::ranges::find(entries_, path, &ZipEntry::path);
    return found == entries_.end() ? std::nullopt : std::optional(found->data);
  }

  std::string_view entry(std::string_view path) const {
    const auto data = find_entry(path);
    require(data.has_value(), path, "is missing");
    return *data;
  }

  template <typename Read>
  auto read_entry_json(std::string_view path, Read read) const {
    const Json json = base::parse_json(entry(path));
    return read(base::JsonReader(json, std::string(path)));
  }

  void require_canonical(std::string_view path, const std::string& text) const {
    require(entry(path) == text + "\n", path, "is not in canonical form");
  }

  void load_manifest() {
    entry(k_checksums_path);
    manifest_ = read_entry_json(k_manifest_path, read_manifest);
    require_canonical(k_manifest_path, manifest_text(manifest_));
    signature_ = read_entry_json(k_signature_path, read_manifest_signature);
    require_canonical(k_signature_path, signature_text(signature_));
  }

  void check_paths() {
    std::vector<std::string_view> listed;
    listed.reserve(k_max_entries);
    for (const ManifestFile& file : manifest_.files) listed.push_back(base::name_of(file.file));
    listed.insert(listed.end(), {k_manifest_path, k_signature_path, k_checksums_path});
    require(std::ranges::equal(entries_, listed, {}, &ZipEntry::path), "the archive",
            "does not hold exactly the files that its manifest lists");
  }

  void check_hashes() {
    for (const auto& [file, sha256, bytes] : manifest_.files) {
      const std::string_view data = entry(base::name_of(file));
      require(data.size() == bytes && base::sha256_hex(data) == sha256, base::name_of(file), "was changed");
    }
    require(entry(k_checksums_path) == checksums_text(manifest_, entry(k_manifest_path), entry(k_signature_path)),
            k_checksums_path, "does not match the files");
  }

  void check_signature() {
    const std::string signed_bytes = manifest_text(manifest_);
    require(signature_.key_id == manifest_.key_id && signature_.manifest_hash == base::sha256_hex(signed_bytes),
            k_signature_path, "belongs to another manifest");
    const auto key = find_key_(signature_.key_id);
    if (!key) {
      throw BadBundle(BundleFault::unknown_key, explain(ReceiptFault::unknown_key, {{"keyId", signature_.key_id}}));
    }
    const auto signature = base::from_base64(signature_.signature);
    require(signature && key->verifies(signed_bytes, *signature), k_manifest_path, "was not signed by its key");
  }

  void load_receipt() {
    const std::string_view path = base::name_of(BundleFile::receipt);
    ReceiptCheck check = check_receipt(entry(path), find_key_);
    require(!check.fault, path, "is not valid: " + check.explanation);
    report_ = std::move(check.report);
    receipt_ = base::parse_json(entry(path));
    require_canonical(path, signing::canonical_json(receipt_));
    const base::JsonReader receipt(receipt_, std::string(path));
    receipt.closed({"contractVersion", "payload", "canonicalization", "hashAlgorithm", "payloadHash",
                    "signatureAlgorithm", "keyId", "signature"});
    receipt["payload"]["id"].expect(manifest_.receipt_id);
    receipt["payload"]["createdAt"].expect(manifest_.created_at);
    receipt["payloadHash"].expect(manifest_.payload_hash);
    receipt["keyId"].expect(manifest_.key_id);
  }

  void check_report() {
    const std::string_view path = base::name_of(BundleFile::report);
    require(entry(path) == signing::canonical_json(receipt_.at("payload").at("report")) + "\n", path,
            "is not the report in the receipt");
  }

  void check_contract() {
    const std::string_view path = base::name_of(BundleFile::contract);
    if (!find_entry(path)) return;
    const Contract contract = read_entry_json(path, read_contract);
    require_canonical(path, signing::canonical_json(contract_json(contract)));
    require(contract.is_about(report_->subject) && contract.runtime_digest == report_->runtime_digest, path,
            "is about another commit, skill or runtime than the report");
  }

  void check_logs() {
    const std::string_view path = base::name_of(BundleFile::logs);
    const auto text = find_entry(path);
    if (!text) return;
    require(text->ends_with('\n'), path, "does not end with a line feed");
    for (const std::string_view line : base::split(text->substr(0, text->size() - 1), '\n')) {
      const Json record = base::parse_json(line);
      require(signing::canonical_json(record) == line, path, "has a line that is not in canonical form");
      const std::string content = base::JsonReader(record, "a log record")["content"].text();
      require(is_redacted_for_bundle(content), path, "holds a secret that was not redacted");
    }
  }

  std::vector<ZipEntry> entries_;
  const signing::KeyLookup& find_key_;
  BundleFault fault_{};
  Manifest manifest_;
  ManifestSignature signature_;
  Json receipt_;
  std::optional<Report> report_;
};

}  // namespace

BundleCheck check_bundle(std::string_view archive, const signing::KeyLookup& find_key) {
  try {
    return BundleChecker(archive, find_key).run();
  } catch (const BadBundle& error) {
    return {error.fault(), error.what()};
  }
}

}  // namespace proofgate::evidence
