#pragma once

#include "evidence/observations.hpp"

namespace proofgate::proof {

// From the best to the worst.
enum class Verdict { holds, proven, inconclusive, review, broken };
constexpr auto enum_names(Verdict) { return std::array{"HOLDS", "PROVEN", "INCONCLUSIVE", "REVIEW", "BROKEN"}; }

constexpr bool is_accepted(Verdict verdict) { return verdict <= Verdict::proven; }

// Whose code ran, under whose tests.
enum class Side { base, change, change_under_old_tests, base_under_new_tests };
constexpr auto enum_names(Side) {
  return std::array{"base", "change", "change-under-base-tests", "base-under-change-tests"};
}

// "the change under the base's tests".
std::string_view in_words(Side side);

// Each with the message of the failure that put it on its list.
using Tests = std::vector<evidence::TestFailure>;

struct FileDiff {
  std::string path;
  // Unified, without a header, and cut to size.
  std::string text;
};

// What the runs say together.
struct Judgement {
  Verdict verdict = Verdict::inconclusive;
  // They fail on the base's code, and pass now.
  Tests proving;
  // They passed before, or are new, and fail. A build or a script that fails by itself is listed as one.
  Tests broken;
  // As the base has them they do not pass on the change, which changed, skipped or removed them.
  Tests disputed;
  Tests failing_before;
  Tests flaky;
  // Of the change.
  evidence::TestCounts counts;
  // Of INCONCLUSIVE: a stable code, and the cause in words.
  std::string reason_code;
  std::string reason;
  // Whole sentences, which change no verdict.
  std::vector<std::string> notes;
};

struct Commit {
  std::string id;
  evidence::Ref ref;
};

struct RunUsed {
  Side side;
  std::string id;
  std::string receipt_hash;
  // In a repository of several projects.
  std::optional<std::string> project;
  bool is_reused = false;
  bool is_rerun = false;
};

// What is signed.
struct Proof : Judgement {
  std::string id;
  std::string repository_url;
  Commit base;
  Commit change;
  // The folder that the caller picked. The proof says nothing of other projects.
  std::optional<std::string> project;
  // What the change did to the disputed tests.
  std::vector<FileDiff> diffs;
  std::vector<RunUsed> runs;
  std::string completed_at;
};

// One line: "PROVEN. 2 tests fail without the change; 214 still pass."
std::string summary_of(const Judgement& judgement);
// The same without the verdict.
std::string grounds_of(const Judgement& judgement);

Json commit_json(const Commit& commit);
Json runs_json(const std::vector<RunUsed>& runs);
Json judgement_json(const Judgement& judgement);
Json proof_json(const Proof& proof);
// Throws base::JsonError.
Proof read_proof(const base::JsonReader& json);

}  // namespace proofgate::proof
