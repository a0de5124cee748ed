#pragma once

#include <functional>

#include "evidence/bundle_fault.hpp"
#include "evidence/bundle_manifest.hpp"
#include "evidence/contract.hpp"
#include "evidence/log_record.hpp"
#include "evidence/receipt.hpp"

namespace proofgate::evidence {

struct BundleLog {
  // Returns whether it wants the record before this one.
  using Visitor = std::function<bool(std::int64_t sequence, const LogRecord&)>;

  // Goes from the last record to the first. A bundle keeps the end of a long log, and the sequence numbers show the
  // cut.
  std::function<void(const Visitor&)> read_backwards = [](const Visitor&) {};
  std::chrono::seconds retention{};
  // What the manifest says when there are no records.
  LogOmission omission = LogOmission::unavailable;
};

struct BundleContent {
  // One that we issued.
  Receipt receipt;
  std::string run_id;
  // The receipt's own time.
  std::string created_at;
  std::optional<Contract> contract;
  BundleLog log;
};

// A ZIP archive whose bytes follow from the arguments alone. `signer` is the key that signed the receipt.
std::string write_bundle(const BundleContent& content, const signing::Signer& signer);

struct BundleCheck {
  std::optional<BundleFault> fault;
  // What is wrong, for people.
  std::string explanation;
  // These two are present only when there is no fault.
  std::optional<std::string> bundle_id;
  std::optional<Report> report;
};

// Needs no network, and nothing but the keys.
BundleCheck check_bundle(std::string_view archive, const signing::KeyLookup& find_key);

}  // namespace proofgate::evidence
