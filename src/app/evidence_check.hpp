#pragma once

#include "app/runs/standing.hpp"
#include "signing/key_ring.hpp"

namespace proofgate::app {

constexpr std::size_t k_max_evidence_bytes = 4 * base::k_mib;

struct GivenKey {
  // Without one, the key is tried under whatever id the evidence names.
  std::optional<std::string> id;
  signing::PublicKey key;
};

struct EvidenceCheck {
  std::string kind;
  // A stable code. Absent when the evidence is valid.
  std::optional<std::string> reason;
  // For people: what is wrong, or what was signed.
  std::string explanation;
  // The signed verdict. Absent unless the evidence is valid.
  std::optional<std::string> verdict;
  // Of a valid decision. False beside ALLOW when a sandbox made the verdict up.
  std::optional<bool> execute;
  // Of a valid run that took its tests from another commit.
  std::optional<std::string> tests_from;
  // Of a valid run or proof.
  std::optional<Standing> standing;

  bool is_valid() const { return !reason; }
};

// What the caller's front door calls the parts of a request, for advice.
struct ArgumentNames {
  const char* key = "`proofgate check`";
  const char* tests_from = "testsFrom";
  const char* project = "project";
  const char* base = "base";
};

struct CheckRequest {
  std::string_view content;
  // When any are given, they alone are trusted, and the key ring is not.
  std::vector<GivenKey> keys;
  // At least 7 hex digits that the evidence's commit must start with.
  std::optional<std::string> commit;
  // The same, for the commit that the tests came from. With `commit` alone, they must be the commit's own.
  std::optional<std::string> tests_from;
  // A folder whose project it must have run. With `commit` alone, no project may have been left out by choice.
  std::optional<std::string> project;
  // As `commit`, for the base of a proof. Nothing but a proof has one, and a proof of a commit needs it.
  std::optional<std::string> base;
  ArgumentNames names;
};

// Offline. Throws base::UsageError only for a malformed commit or folder.
EvidenceCheck check_evidence(const CheckRequest& request, const signing::KeyLookup& key_ring);

Json evidence_check_json(const EvidenceCheck& check);
// The same with `explanation` and `standing`, where there is no standard error to tell them on.
Json explained_check_json(const EvidenceCheck& check);

}  // namespace proofgate::app
