#pragma once

#include "cli/command.hpp"
#include "proof/proof.hpp"
#include "signing/key_ring.hpp"

namespace proofgate::cli {

// What `prove` writes for a CI job: --markdown, --annotations and --attestation.
class CiFiles {
 public:
  // Reads --signing-key, so that a bad one is refused before anything runs. It is never stored.
  explicit CiFiles(const Arguments& arguments);

  // A proof with no id is only the reason why none was made.
  void write(const proof::Proof& proof) const;

 private:
  std::optional<std::string> markdown_;
  std::optional<std::string> annotations_;
  std::optional<std::string> attestation_;
  std::optional<signing::Signer> signer_;
};

}  // namespace proofgate::cli
