import { codeInWords } from "./format";

const askOperator = "A setting or a program that is named here is the server's, so only its operator can change it.";
const raiseLimit = "The limit is a setting of the server's. Ask its operator to raise it, or verify the commit on your own machine.";
const changeCommit = "This takes a change in the repository. Push one, and verify the new commit.";

/** Why a run is inconclusive, and whose turn it is. Each has to be true of every ecosystem. */
const stops: Record<string, [why: string, nextStep?: string]> = {
  REF_NOT_FOUND: ["The repository, or what was asked for in it, was not found."],
  SOURCE_UNAVAILABLE: ["The repository, a submodule or a git dependency could not be fetched.", "Try again later. If it lasts, tell the server's operator."],
  SUBMODULES_UNSUPPORTED: ["A submodule cannot be taken into the run."],
  GIT_LFS_UNSUPPORTED: ["The commit keeps files in Git LFS, so it does not hold their content."],
  NO_SUPPORTED_SKILL: ["Proofgate cannot tell from the commit's files what to run."],
  UNSUPPORTED_PACKAGE_MANAGER: ["The project's package manager, or its lockfile's format, is not supported.", changeCommit],
  SKILL_HASH_MISMATCH: ["The run asked for another skill than this server has for the commit.", "Inspect the repository again, and start a new run."],
  INDETERMINATE_SKILL_RESULT: ["The project has no build or test to run.", changeCommit],
  LOCKFILE_MISSING: ["The project lacks a file that has to pin its dependencies.", changeCommit],
  LOCKFILE_MISMATCH: ["What pins the dependencies does not fit the project's manifest, or the registry.", changeCommit],
  DAMAGED_LOCKFILE: ["What pins the dependencies cannot be read, or pins other content than the registry has."],
  NON_REGISTRY_DEPENDENCY: ["A dependency comes from a place that Proofgate cannot take it from."],
  REGISTRY_FAILURE: ["The package registry did not deliver the dependencies.", askOperator],
  INSTALL_FAILED: ["The dependencies could not be resolved, installed or compiled."],
  SANDBOX_UNAVAILABLE: ["The sandbox could not start, or could not go on.", askOperator],
  RUNTIME_UNAVAILABLE: ["A toolchain, service or browser that the project asks for cannot be had here.", askOperator],
  RUNTIME_IMAGE_MISMATCH: ["The runtime is not the one that the request's contract pins."],
  BUILD_TOOLS_MISSING: ["This server lacks a compiler or another program that the project needs.", askOperator],
  FAILED_TESTS_IGNORED: ["Tests failed, though the test script exited 0. It may pipe or ignore the test runner's exit code.", changeCommit],
  PARTIAL_RUN: ["Nothing failed, but this run is only a part of a proof."],
  FEWER_TESTS: ["Fewer tests ran than the other commit has, so the run proves too little."],
  TEST_RUNNER_REWRITTEN: ["The commit's scripts rewrote the tests or their runner."],
  RUNNER_FAILURE: ["Proofgate itself failed.", "Start it again. If it fails again, tell the server's operator."],
  RECEIPT_ISSUANCE_FAILED: ["The run ended, but its receipt could not be signed or stored.", "Tell the server's operator, and start it again."],
  CANCELLED: ["The run was cancelled."],
  TIMEOUT: ["The run reached its time limit.", raiseLimit],
  MEMORY_LIMIT_EXCEEDED: ["The run reached its memory limit.", raiseLimit],
  PROCESS_LIMIT_EXCEEDED: ["The run started too many processes.", raiseLimit],
  DISK_LIMIT_EXCEEDED: ["The run reached its disk limit, or the server's disk is full.", askOperator],
  OUTPUT_LIMIT_EXCEEDED: ["The run printed too much.", raiseLimit],
  REPOSITORY_LIMIT_EXCEEDED: ["The commit is too large, or has too many projects, submodules or git dependencies.", askOperator],
  FILE_COUNT_LIMIT_EXCEEDED: ["The commit has too many files.", raiseLimit],

  // Of a proof alone.
  NO_TESTS_RAN: ["No test was seen to run, so nothing was proved.", changeCommit],
  BASE_STOPPED_EARLY: ["A test fails, and the base's run stopped before it came to that test.", changeCommit],
  FAILURES_UNNAMED: ["Tests fail on both commits, and the test runner does not say which.", changeCommit],
};

const explanations: Record<string, string> = {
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
  INVALID_RECEIPT: "This is not a well-formed receipt, bundle, attestation or proof.",
  PAYLOAD_HASH_MISMATCH: "The content was changed after it was signed.",
  UNKNOWN_KEY: "It names a key that this server does not know or trust.",
  KEY_UNAVAILABLE: "The server did not send the key that the signature is checked with.",
  INVALID_SIGNATURE: "The key that it names did not sign this content.",
  ID_MISMATCH: "The server sent genuine evidence, but not what this address names.",
  INVALID_ATTESTATION: "This is not a well-formed attestation.",
  UNKNOWN_TYPE: "It is an attestation, but neither of a test result nor of a proof.",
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
export const explain = (code: string) => stops[code]?.[0] ?? explanations[code] ?? `${codeInWords(code)}.`;

export const nextStep = (code: string) => stops[code]?.[1];
