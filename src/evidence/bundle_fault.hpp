#pragma once

#include "base/enum_names.hpp"
#include "base/error.hpp"

namespace proofgate::evidence {

enum class BundleFault {
  archive_limit_exceeded,
  invalid_archive,
  unsafe_archive_path,
  duplicate_archive_path,
  manifest_invalid,
  manifest_coverage_mismatch,
  checksum_mismatch,
  invalid_manifest_signature,
  unknown_key,
  invalid_receipt,
  receipt_report_mismatch,
  contract_mismatch,
};

constexpr auto enum_names(BundleFault) {
  return std::array{
      "ARCHIVE_LIMIT_EXCEEDED",
      "INVALID_ARCHIVE",
      "UNSAFE_ARCHIVE_PATH",
      "DUPLICATE_ARCHIVE_PATH",
      "MANIFEST_INVALID",
      "MANIFEST_COVERAGE_MISMATCH",
      "CHECKSUM_MISMATCH",
      "INVALID_MANIFEST_SIGNATURE",
      "UNKNOWN_KEY",
      "INVALID_RECEIPT",
      "RECEIPT_REPORT_MISMATCH",
      "CONTRACT_MISMATCH",
  };
}

class BadBundle : public base::Error {
 public:
  BadBundle(BundleFault fault, const std::string& explanation) : Error(explanation), fault_(fault) {}

  BundleFault fault() const { return fault_; }

 private:
  BundleFault fault_;
};

}  // namespace proofgate::evidence
