import { codeInWords } from "./format";

const explanations: Record<string, string> = {
  // Why a run is inconclusive.
  REF_NOT_FOUND: "The repository has no such branch, tag or commit.",
  SOURCE_UNAVAILABLE: "The repository could not be fetched.",
  SUBMODULES_UNSUPPORTED: "A submodule is on another host than GitHub, or cannot be found.",
  GIT_LFS_UNSUPPORTED: "The repository uses Git LFS, which cannot be verified.",
  NO_SUPPORTED_SKILL: "This is not a kind of project that Proofgate verifies.",
  UNSUPPORTED_PACKAGE_MANAGER: "The project's package manager is not supported.",
  SKILL_HASH_MISMATCH: "The run asked for another skill than this server has.",
  INDETERMINATE_SKILL_RESULT: "The project has no build or test to run.",
  LOCKFILE_MISSING: "The project has no lockfile, so its dependencies are not pinned.",
  LOCKFILE_MISMATCH: "The lockfile does not fit the project's manifest.",
  DAMAGED_LOCKFILE: "The lockfile could not be read.",
  NON_REGISTRY_DEPENDENCY: "A dependency comes from outside a package registry.",
  REGISTRY_FAILURE: "The package registry did not deliver the dependencies.",
  INSTALL_FAILED: "The dependencies could not be installed.",
  SANDBOX_UNAVAILABLE: "This server could not start a sandbox.",
  RUNTIME_UNAVAILABLE: "This server could not get the runtime that the project needs.",
  RUNTIME_IMAGE_MISMATCH: "The runtime is not the one that the request's contract pins.",
  BUILD_TOOLS_MISSING: "This server lacks a build tool that the project needs.",
  FAILED_TESTS_IGNORED: "Tests failed, though the test script exited 0. It may pipe or ignore the test runner's exit code.",
  PARTIAL_RUN: "Nothing failed, but this run is only a part of a proof.",
  FEWER_TESTS: "Fewer tests ran than the other commit has, so the run proves too little.",
  TEST_RUNNER_REWRITTEN: "The commit's scripts rewrote the tests or their runner.",
  RUNNER_FAILURE: "Proofgate itself failed.",
  CANCELLED: "The run was cancelled.",
  TIMEOUT: "The run reached its time limit.",
  MEMORY_LIMIT_EXCEEDED: "The run reached its memory limit.",
  PROCESS_LIMIT_EXCEEDED: "The run started too many processes.",
  DISK_LIMIT_EXCEEDED: "The run reached its disk limit.",
  OUTPUT_LIMIT_EXCEEDED: "The run printed too much.",
  REPOSITORY_LIMIT_EXCEEDED: "The repository is too large.",
  FILE_COUNT_LIMIT_EXCEEDED: "The repository has too many files.",

  // Reproducibility.
  NONDETERMINISTIC_RESULT: "Two runs of the same commit ended differently, built different files, or had different test results.",
  CHILD_RUN_UNAVAILABLE: "One of the two runs was cancelled or left no report, so nothing was compared.",

  // Comparisons.
  REPOSITORY_MISMATCH: "They are runs of different repositories.",
  SKILL_MISMATCH: "They ran different projects, or followed different skills.",
  RUNTIME_MISMATCH: "They ran on different runtimes, or one stopped before it had a runtime.",
  VERDICT_DRIFT: "The verdict changed.",
  CHECK_SET_DRIFT: "The runs did not have the same checks.",
  CHECK_OUTCOME_DRIFT: "A check ended differently.",
  ARTIFACT_DRIFT: "The build wrote different files.",
  CONTRACT_MISMATCH: "The verification contracts are not the same.",

  // Why evidence is not valid.
  INVALID_RECEIPT: "This is not a well-formed receipt, bundle or attestation.",
  PAYLOAD_HASH_MISMATCH: "The content was changed after it was signed.",
  UNKNOWN_KEY: "It names a key that this server does not know or trust.",
  KEY_UNAVAILABLE: "The server did not send the key that the signature is checked with.",
  INVALID_SIGNATURE: "The key that it names did not sign this content.",
  ID_MISMATCH: "The server sent a genuine receipt, but not the one that this address names.",
  INVALID_ATTESTATION: "This is not a well-formed attestation.",
  UNKNOWN_TYPE: "It is not an attestation of a test result.",
  SUBJECT_MISMATCH: "The attestation names another commit than the one that was run.",
  ARCHIVE_LIMIT_EXCEEDED: "The archive is larger than any bundle.",
  INVALID_ARCHIVE: "The archive is damaged, or was unpacked and packed again.",
  UNSAFE_ARCHIVE_PATH: "The archive holds a path that is unsafe to extract.",
  DUPLICATE_ARCHIVE_PATH: "The archive holds one path twice.",
  MANIFEST_INVALID: "The bundle's list of contents is missing or malformed.",
  MANIFEST_COVERAGE_MISMATCH: "A file was added to the bundle, or taken out of it.",
  CHECKSUM_MISMATCH: "A file in the bundle was changed.",
  INVALID_MANIFEST_SIGNATURE: "The key that it names did not sign this bundle.",
  RECEIPT_REPORT_MISMATCH: "The bundle's report is not the one in its receipt.",

  // What the sandbox enforced.
  COMMAND_ALLOWLIST: "Only the commit's and the skill's commands",
  BUILD_NETWORK_DISABLED: "No network in the build",
  TEST_NETWORK_DISABLED: "No network in the tests",
};

/** A stable code in plain words. One that is newer than this list still reads as words. */
export const explain = (code: string) => explanations[code] ?? `${codeInWords(code)}.`;
