#include "cli/ci_files.hpp"

#include "base/text.hpp"
#include "cli/annotations.hpp"
#include "cli/input.hpp"
#include "cli/markdown_summary.hpp"
#include "cli/output.hpp"
#include "proof/attestation.hpp"

namespace proofgate::cli {
namespace {

// A job that may have no secrets gets empty ones. No message repeats the argument, which may be the key by mistake.
std::optional<signing::Signer> read_signing_key(const std::string& path) {
  if (std::error_code absent; !path.empty() && path != "-" && !fs::exists(path, absent))
    throw base::UsageError(
        "--signing-key names no file. Give the key's file, or - for standard input, and not its text.");
  const std::string pem = path.empty() ? "" : read_input(path, base::k_mib);
  if (base::trim(pem).empty()) return std::nullopt;
  try {
    signing::PrivateKey key = signing::PrivateKey::from_pem(pem);
    std::string id = key.public_key().derived_id();
    return signing::Signer{std::move(id), std::move(key)};
  } catch (const base::UsageError& mistake) {
    throw base::UsageError(
        fmt::format("The signing key is {}. `openssl genpkey -algorithm ed25519` makes one.", mistake.what()));
  }
}

}  // namespace

CiFiles::CiFiles(const Arguments& arguments)
    : markdown_(arguments.value("--markdown")),
      annotations_(arguments.value("--annotations")),
      attestation_(arguments.value("--attestation")) {
  if (arguments.has("--signing-key") != attestation_.has_value()) {
    throw base::UsageError(
        "--attestation and --signing-key go together. For this machine's own key: proofgate export ID --as "
        "attestation");
  }
  if (!attestation_) return;
  signer_ = read_signing_key(*arguments.value("--signing-key"));
  if (!signer_) print_note("The signing key is empty, so the result will not be attested.");
  // An earlier job's must not pass for this one's.
  if (is_regular_file(fs::symlink_status(*attestation_))) fs::remove(*attestation_);
}

void CiFiles::write(const proof::Proof& proof) const {
  const bool is_attested = signer_ && !proof.id.empty();
  if (is_attested) write_output_file(*attestation_, proof::sign_proof(proof, *signer_));
  if (markdown_) write_output_file(*markdown_, proof_markdown(proof, is_attested ? signer_->key_id : ""));
  if (annotations_) write_output_file(*annotations_, github_annotations(proof));
}

}  // namespace proofgate::cli
