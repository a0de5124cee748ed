openapi: 3.1.0
info:
  title: Proofgate
  version: "1.1"
  description: >-
    Verifies exact git commits in an offline sandbox, signs receipts, and gates agents' actions.
    A superset of ProofRunner's wire contract 1.0. Version 1.1 adds proofs, `project`, `testsFrom` and other skills than
    node-typescript, and an answer has it only where 1.0 cannot say the same. String lengths count UTF-16 code units.
security: [{}, {bearer: []}]

paths:
  /api/inspect:
    post:
      operationId: inspect
      summary: Resolve a ref and see whether the repository is supported. Runs nothing
      requestBody: &inspect-body {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/InspectRequest"}}}}
      responses:
        "200": {description: Supported or not, content: {application/json: {schema: {$ref: "#/components/schemas/InspectionResult"}}}}
        default: &error {$ref: "#/components/responses/Error"}
  /api/inspect/pasted:
    post:
      operationId: inspectPasted
      summary: The same, for a GitHub repository and a ref as people write them
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PastedSource"}}}}
      responses:
        "200": {description: Supported or not, content: {application/json: {schema: {$ref: "#/components/schemas/InspectionResult"}}}}
        default: *error
  /api/runtime:
    post:
      operationId: getRuntime
      summary: The subject that a verification contract for this ref has to pin
      requestBody: *inspect-body
      responses:
        "200": {description: The subject, content: {application/json: {schema: {$ref: "#/components/schemas/Runtime"}}}}
        default: *error
  /api/verify:
    post:
      operationId: verify
      summary: Queue a run
      parameters: [&key {name: Idempotency-Key, in: header, required: true, schema: {type: string, minLength: 1, maxLength: 255}}]
      requestBody: &verify-body {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/VerifyRequest"}}}}
      responses:
        "202": {description: A new run, content: &submitted-run {application/json: {schema: {$ref: "#/components/schemas/SubmittedRun"}}}}
        "200": {description: The run that this key made before, content: *submitted-run}
        default: *error
  /api/runs:
    get:
      operationId: listRuns
      summary: The caller's runs, newest first
      parameters:
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - &cursor {name: cursor, in: query, description: The nextCursor of the page before, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: verdict, in: query, schema: {$ref: "#/components/schemas/Verdict"}}
        - {name: repositoryUrl, in: query, schema: {type: string}}
        - {name: commit, in: query, description: A commit or its first digits, schema: {type: string}}
        - {name: search, in: query, description: "A repository's address, a part of its OWNER/NAME, or a commit's first digits, in any letter case", schema: {type: string}}
      responses:
        "200": {description: One page, content: {application/json: {schema: {$ref: "#/components/schemas/RunPage"}}}}
        default: *error
  /api/runs/{id}:
    get:
      operationId: getRun
      summary: A run as it is now
      parameters: [&id {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Uuid"}}]
      responses:
        "200": {description: The run, content: &run {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        default: *error
  /api/runs/{id}/cancel:
    post:
      operationId: cancelRun
      summary: Stop a run. One that has ended stays as it is
      parameters: [*id]
      responses:
        "200": {description: The run has ended, content: *run}
        "202": {description: The run is stopping, content: *run}
        default: *error
  /api/runs/{id}/events:
    get:
      operationId: followRun
      summary: Server-sent events `state`, `log` and, last, `end`
      parameters: [*id, {name: Last-Event-ID, in: header, schema: {type: string}}]
      responses:
        "200": {description: The stream, content: {text/event-stream: {schema: {$ref: "#/components/schemas/Event"}}}}
        default: *error
  /api/runs/{id}/log:
    get:
      operationId: getLog
      summary: The redacted log so far
      parameters: [*id]
      responses:
        "200": &text {description: Text, content: {text/plain: {schema: {type: string}}}}
        default: *error
  /api/runs/{id}/findings:
    get:
      operationId: getFindings
      summary: What the run is about, its findings and its test counts. Unsigned
      parameters: [*id]
      responses:
        "200": {description: Empty until the run has a report, content: {application/json: {schema: {$ref: "#/components/schemas/Findings"}}}}
        default: *error
  /api/runs/{id}/summary:
    get:
      operationId: getRunSummary
      summary: The run as a list has it, with its standing. The receipt is checked for each answer
      parameters: [*id]
      responses:
        "200": {description: The summary, content: {application/json: {schema: {$ref: "#/components/schemas/RunSummary"}}}}
        default: *error
  /api/runs/{id}/tests:
    get:
      operationId: getTests
      summary: Results test by test, sorted by file and name, about 256 KiB at a time
      parameters: [*id, *cursor]
      responses:
        "200": {description: Empty until the run has a report, content: {application/json: {schema: {$ref: "#/components/schemas/TestPage"}}}}
        default: *error
  /api/proofs:
    post:
      operationId: prove
      summary: Compare a change with its base test by test. Its runs go through the queue
      parameters: [*key]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ProveRequest"}}}}
      responses:
        "202": {description: A new proof, content: &submitted-proof {application/json: {schema: {$ref: "#/components/schemas/SubmittedProof"}}}}
        "200": {description: The proof that this key made before, content: *submitted-proof}
        default: *error
    get:
      operationId: listProofs
      summary: The caller's proofs, newest first
      parameters:
        - *limit
        - *cursor
        - {name: commit, in: query, description: The change's whole commit id, schema: {type: string}}
        - {name: search, in: query, description: "A part of the repository's URL, or the start of the change's id", schema: {type: string}}
      responses:
        "200": {description: One page, content: {application/json: {schema: {$ref: "#/components/schemas/ProofPage"}}}}
        default: *error
  /api/proofs/{id}:
    get:
      operationId: getProof
      summary: A proof as it is now
      parameters: [*id]
      responses:
        "200": {description: The proof, content: &one-proof {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
        default: *error
  /api/proofs/{id}/cancel:
    post:
      operationId: cancelProof
      summary: End a proof as INCONCLUSIVE, with the run that it waits for. One that has ended stays as it is
      parameters: [*id]
      responses:
        "200": {description: The proof, content: *one-proof}
        default: *error
  /api/proofs/{id}/tests:
    get:
      operationId: getProofTests
      summary: Every test with its result on each side, those that differ first. Not signed
      parameters:
        - *id
        - *limit
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: search, in: query, description: A part of a name or a file, schema: {type: string}}
      responses:
        "200": {description: One page, content: {application/json: {schema: {$ref: "#/components/schemas/ComparedTests"}}}}
        default: *error
  /api/proofs/{id}/attestation:
    get:
      operationId: getProofAttestation
      summary: A signed in-toto statement over both commits
      parameters: [*id]
      responses:
        "200": &envelope {description: A DSSE envelope, content: {application/json: {schema: {type: object, required: [payloadType, payload, signatures]}}}}
        default: *error
  /api/receipts/{id}:
    get:
      operationId: getReceipt
      summary: A run's signed receipt
      parameters: [*id]
      responses:
        "200": {description: The receipt, content: &receipt {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}}
        default: *error
  /api/receipts/{id}/bundle:
    get:
      operationId: getBundle
      summary: A signed ZIP of the receipt, report, contract and, for a public run, log
      parameters: [*id]
      responses:
        "200": {description: The bundle, content: {application/zip: &bytes {schema: {type: string, format: binary}}}}
        default: *error
  /api/receipts/{id}/attestation:
    get:
      operationId: getAttestation
      summary: A signed in-toto statement of the test result, with the findings
      parameters: [*id]
      responses:
        "200": *envelope
        default: *error
  /api/receipts/verify:
    post:
      operationId: verifyReceipt
      summary: Check a receipt against this server's keys
      requestBody: {required: true, content: *receipt}
      responses:
        "200": {description: For any well-formed JSON, content: {application/json: {schema: {$ref: "#/components/schemas/ReceiptCheck"}}}}
        default: *error
  /api/receipt-keys/{keyId}:
    get:
      operationId: getKey
      summary: A current, retired or trusted public key
      parameters: [{name: keyId, in: path, required: true, schema: {type: string, minLength: 1}}]
      responses:
        "200": {description: The key, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
        default: *error
  /api/evidence-bundles/verify:
    post:
      operationId: verifyBundle
      summary: Check a bundle of up to 4 MiB against this server's keys
      requestBody: {required: true, description: The ZIP archive under any content type, content: {application/octet-stream: *bytes}}
      responses:
        "200": {description: For any body, content: {application/json: {schema: {$ref: "#/components/schemas/BundleCheck"}}}}
        default: *error
  /api/evidence/check:
    post:
      operationId: checkEvidence
      summary: Check a receipt, bundle, attestation or decision's receipt of up to 4 MiB, as `proofgate check` does
      requestBody: {required: true, description: The file under any content type, content: {application/octet-stream: *bytes}}
      responses:
        "200": {description: For any body, content: {application/json: {schema: {$ref: "#/components/schemas/EvidenceCheck"}}}}
        default: *error
  /api/badges/{owner}/{name}/{ref}:
    get:
      operationId: getBadge
      summary: What the receipts of a commit's public runs say together
      parameters:
        - {name: owner, in: path, required: true, schema: &path-name {type: string, pattern: "^[A-Za-z0-9_][A-Za-z0-9_.-]*$"}}
        - {name: name, in: path, required: true, schema: *path-name}
        - {name: ref, in: path, required: true, description: "A commit, 7 or more of its first digits, a branch or a tag", schema: {type: string, minLength: 1}}
      responses:
        "200": {description: Also for a commit with no receipt, content: {image/svg+xml: {schema: {type: string}}}}
        default: *error
  /api/reproducibility:
    post:
      operationId: verifyTwice
      summary: Queue two runs of one commit, both or neither
      parameters: [*key]
      requestBody: *verify-body
      responses:
        "202": {description: A new job, content: &submitted-job {application/json: {schema: {$ref: "#/components/schemas/SubmittedJob"}}}}
        "200": {description: The job that this key made before, content: *submitted-job}
        default: *error
  /api/reproducibility/{id}:
    get:
      operationId: getJob
      summary: Whether the two runs agree
      parameters: [*id]
      responses:
        "200": {description: The job, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: *error
  /api/reproducibility/{id}/cancel:
    post:
      operationId: cancelJob
      summary: Stop both runs. One that has ended stays as it is
      parameters: [*id]
      responses:
        "200": {description: "The job, whose run may still be stopping", content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: *error
  /api/reproducibility/{id}/files:
    get:
      operationId: getDifferingFiles
      summary: The output files that the two builds did not write alike
      parameters: [*id]
      responses:
        "200": {description: Empty until both runs have a report, content: {application/json: {schema: {$ref: "#/components/schemas/DifferingFiles"}}}}
        default: *error
  /api/comparisons:
    post:
      operationId: compare
      summary: What changed between two runs
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ComparisonRequest"}}}}
      responses: &comparison
        "200": {description: The comparison, content: {application/json: {schema: {$ref: "#/components/schemas/Comparison"}}}}
        default: *error
  /api/comparisons/{baseline}/{candidate}:
    get:
      operationId: getComparison
      summary: The same, by run id or receipt hash in the path
      parameters: &pair
        - {name: baseline, in: path, required: true, schema: &selector {anyOf: [{$ref: "#/components/schemas/Uuid"}, {$ref: "#/components/schemas/Sha256"}]}}
        - {name: candidate, in: path, required: true, schema: *selector}
      responses: *comparison
  /api/comparisons/{baseline}/{candidate}/findings:
    get:
      operationId: getComparisonFindings
      summary: Weakened tests, and which failures are new. Unsigned
      parameters: *pair
      responses:
        "200": {description: For incompatible receipts too, content: {application/json: {schema: {$ref: "#/components/schemas/ComparisonFindings"}}}}
        default: *error
  /api/decisions:
    post:
      operationId: decide
      summary: Ask the gate whether an action is within a mandate
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/DecisionRequest"}}}}
      responses:
        "200": {description: For every verdict. Act only on `execute`, content: {application/json: {schema: {$ref: "#/components/schemas/Decided"}}}}
        default: *error
    get:
      operationId: listDecisions
      summary: The caller's decisions, newest first
      parameters: [*limit, *cursor]
      responses:
        "200": {description: One page, content: {application/json: {schema: {$ref: "#/components/schemas/DecisionPage"}}}}
        default: *error
  /api/decisions/{id}:
    get:
      operationId: getDecision
      summary: One decision, with its signed receipt
      parameters: [{name: id, in: path, required: true, schema: {type: string, minLength: 1}}]
      responses:
        "200": {description: The decision, content: {application/json: {schema: {$ref: "#/components/schemas/StoredDecision"}}}}
        default: *error
  /api/session:
    get:
      operationId: getSession
      summary: What the caller counts as
      responses:
        "200": {description: The role, content: {application/json: {schema: {type: object, required: [role], properties: {role: {enum: [stranger, guest, member, operator]}}}}}}
        default: *error
  /a2mcp/inspect_repository:
    post:
      operationId: a2mcpInspect
      summary: /api/inspect, wrapped for agent marketplaces
      requestBody: *inspect-body
      responses:
        "200": {description: Supported or not, content: {application/json: {schema: {$ref: "#/components/schemas/InspectOperation"}}}}
        default: *error
  /a2mcp/verify_repository:
    post:
      operationId: a2mcpVerify
      summary: /api/verify with the key in the body. Always free
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [{$ref: "#/components/schemas/VerifyRequest"}]
              required: [idempotencyKey]
              properties: {idempotencyKey: {type: string, minLength: 1, maxLength: 255}}
      responses:
        "200": {description: New or replayed, content: {application/json: {schema: {$ref: "#/components/schemas/VerifyOperation"}}}}
        default: *error
  /health/live:
    get:
      operationId: live
      summary: The process answers
      responses:
        "200": {description: Live, content: {application/json: {schema: {type: object, required: [status], properties: {status: {const: live}}}}}}
        default: *error
  /health/ready:
    get:
      operationId: ready
      summary: Storage answers, and the server is not stopping
      responses:
        "200": {description: Ready, content: {application/json: {schema: {type: object, required: [status], properties: {status: {const: ready}}}}}}
        default: *error
  /metrics:
    get: {operationId: metrics, summary: Prometheus metrics, responses: {"200": *text, default: *error}}
  /llms.txt:
    get: {operationId: index, summary: A short index for language models, responses: {"200": *text, default: *error}}
  /skill.md:
    get:
      operationId: skill
      summary: A guide for agents
      responses: {"200": {description: Markdown, content: {text/markdown: {schema: {type: string}}}}, default: *error}
  /openapi.json:
    get:
      operationId: openapi
      summary: This document
      responses: {"200": {description: OpenAPI 3.1, content: {application/json: {schema: {type: object}}}}, default: *error}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "From `proofgate tokens add`"}
  responses:
    Error: {description: The error envelope, content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
  schemas:
    Version: {enum: ["1.0", "1.1"]}
    Uuid: {type: string, pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"}
    Time: {type: string, pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?(Z|[+-][0-9]{2}:?[0-9]{2})$'}
    Sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
    Commit: {type: string, pattern: "^[0-9a-f]{40}$"}
    Digest: {type: string, pattern: "^sha256:[0-9a-f]{64}$"}
    Slug: {type: string, pattern: "^[a-z][a-z0-9._-]{0,63}$"}
    GitHubUrl: {type: string, pattern: '^https://github\.com/[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+$', description: Without .git at the end}
    Verdict: {enum: [PASS, FAIL, INCONCLUSIVE]}
    Status: {enum: [QUEUED, RUNNING, COMPLETED, TIMEOUT, SYSTEM_ERROR]}
    Stage: {enum: [REPOSITORY, SANDBOX, INSTALL, BUILD, TEST, RECEIPT]}
    Outcome: {enum: [PENDING, RUNNING, PASSED, FAILED, SKIPPED, INCONCLUSIVE]}
    Ref:
      type: object
      required: [type, value]
      oneOf:
        - properties: {type: {enum: [branch, tag]}, value: {type: string, minLength: 1, maxLength: 255}}
        - properties: {type: {const: pull, description: "A pull request, whose commit may be a fork's. Only under 1.1"}, value: {type: string, pattern: "^[1-9][0-9]{0,9}$"}}
        - properties: {type: {const: commit}, value: &commit {$ref: "#/components/schemas/Commit"}}
    Skill:
      type: object
      required: [name, version, hash]
      properties: {name: {$ref: "#/components/schemas/Slug", description: "node-typescript, which alone is valid under 1.0, javascript, python, go, rust, commands or projects"}, version: {const: "1"}, hash: &sha256 {$ref: "#/components/schemas/Sha256"}}
    Error:
      type: object
      required: [contractVersion, error]
      properties:
        contractVersion: &version {$ref: "#/components/schemas/Version"}
        error:
          type: object
          required: [code, message, retryable]
          properties:
            code:
              enum: [INVALID_REQUEST, IDEMPOTENCY_KEY_REQUIRED, RUN_NOT_FOUND, RECEIPT_NOT_FOUND, COMPARISON_EVIDENCE_NOT_FOUND,
                     IDEMPOTENCY_KEY_CONFLICT, REQUEST_BODY_TOO_LARGE, INCOMPATIBLE_EVIDENCE, RUN_QUEUE_FULL, INTERNAL_ERROR, NOT_READY]
            message: &words {type: string, minLength: 1}
            retryable: &boolean {type: boolean}
            details: {type: object, properties: {reason: *words, reasonCodes: &word-list {type: array, items: *words}}}
            capacity: {type: object, required: [active, waiting], properties: {active: &count {type: integer, minimum: 0}, waiting: *count}}

    InspectRequest:
      type: object
      required: [contractVersion, repositoryUrl, ref]
      properties:
        contractVersion: *version
        repositoryUrl: &github-url {$ref: "#/components/schemas/GitHubUrl"}
        ref: &ref {$ref: "#/components/schemas/Ref"}
        project: &project {type: string, minLength: 1, maxLength: 1000, description: "Under 1.1, the folder whose project is meant"}
        testsFrom: {type: string, minLength: 1, maxLength: 255, description: "Under 1.1, a ref whose tests are to be run in place of the commit's own"}
    PastedSource:
      type: object
      required: [contractVersion, source]
      properties:
        contractVersion: *version
        source: {type: string, minLength: 1, maxLength: 2000, description: "OWNER/NAME or any address of it, with /pull/N, /tree/REF/FOLDER, /blob/REF/FILE or /commit/SHA too"}
        ref: {type: string, minLength: 1, maxLength: 255, description: "A branch, tag or commit, in place of the address's"}
        project: *project
    Project:
      type: object
      required: [kind, path, outcome, note]
      properties:
        kind: *words
        path: *words
        outcome: {enum: [PENDING, SKIPPED], description: "Whether a run would take it. One that it would also has `scripts`"}
        note: {type: string}
    InspectionResult:
      type: object
      required: [contractVersion, supported]
      properties:
        contractVersion: *version
        projects: {type: array, items: {$ref: "#/components/schemas/Project"}, description: Absent for a lone project at the top}
        laterContractVersion: {const: "1.1", description: The commit can be verified under this version}
      oneOf:
        - required: [inspection]
          properties: {supported: {const: true}, inspection: {$ref: "#/components/schemas/Inspection"}}
        - required: [reason, message]
          properties:
            supported: {const: false}
            message: *words
            reason:
              enum: [REF_NOT_FOUND, NO_SUPPORTED_SKILL, LIFECYCLE_SCRIPTS_REQUIRED, LOCKFILE_MISMATCH, LOCKFILE_MISSING, INVALID_REPOSITORY_URL,
                     UNSUPPORTED_HOST, UNSUPPORTED_PACKAGE_MANAGER, SUBMODULES_UNSUPPORTED, GIT_LFS_UNSUPPORTED, REPOSITORY_LIMIT_EXCEEDED]
    Inspection:
      type: object
      required: [repositoryUrl, requestedRef, resolvedCommitSha, selectedSkill, selectedSkillHash]
      if: {properties: {selectedSkill: {const: node-typescript@1}}}
      then: {required: [packageManager, lockfile, nodeVersion, hasTypeScript, scripts]}
      properties:
        repositoryUrl: *github-url
        requestedRef: *ref
        resolvedCommitSha: *commit
        packageManager: {enum: [npm, pnpm, yarn, bun]}
        lockfile: {type: [string, "null"], minLength: 1}
        nodeVersion: &words-or-null {type: [string, "null"], minLength: 1}
        hasTypeScript: *boolean
        scripts: {type: object, required: [build, test], properties: {build: *words-or-null, test: *words-or-null}}
        selectedSkill: *words
        selectedSkillHash: *sha256
        project: *project
        testsFrom: *commit
    InspectOperation:
      type: object
      required: [contractVersion, operation, result]
      properties: {contractVersion: *version, operation: {const: inspect_repository}, result: {$ref: "#/components/schemas/InspectionResult"}}
    Runtime:
      type: object
      required: [contractVersion, subject]
      properties: {contractVersion: *version, subject: {$ref: "#/components/schemas/ContractSubject"}}

    ContractSubject:
      type: object
      additionalProperties: false
      required: [repositoryUrl, resolvedCommitSha, skillHash, runtimeImageDigest]
      properties: {repositoryUrl: *github-url, resolvedCommitSha: *commit, skillHash: *sha256, runtimeImageDigest: &digest {$ref: "#/components/schemas/Digest"}}
    Contract:
      description: No id and no kind may occur twice
      type: object
      additionalProperties: false
      required: [version, subject, criteria, prohibitions]
      properties:
        version: {const: "1"}
        subject: {$ref: "#/components/schemas/ContractSubject"}
        criteria:
          type: array
          minItems: 1
          maxItems: 2
          items:
            type: object
            additionalProperties: false
            required: [id, kind, required]
            properties: {id: &slug {$ref: "#/components/schemas/Slug"}, kind: {enum: [build, test-suite]}, required: *boolean}
        prohibitions:
          type: array
          maxItems: 3
          items:
            type: object
            additionalProperties: false
            required: [id, kind, enforcement]
            properties:
              id: *slug
              kind: {enum: [arbitrary-command, outbound-network-during-build, outbound-network-during-test]}
              enforcement: {const: PLATFORM}
    Verification:
      type: object
      additionalProperties: false
      required: [contract, coverage]
      properties:
        contract: {$ref: "#/components/schemas/Contract"}
        coverage:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [criterionId, kind, required, status, provenance, reasonCode]
            properties:
              criterionId: *slug
              kind: *words
              required: *boolean
              status: {enum: [EXECUTED, OBSERVED, UNVERIFIED]}
              provenance: {type: [object, "null"], required: [type], properties: {type: {enum: [NORMALIZED_CHECK, PLATFORM_CONTROL]}}}
              reasonCode: *words-or-null
        decision:
          type: object
          additionalProperties: false
          required: [policyVersion, advisory, outcome, reasonCodes]
          properties: {policyVersion: {const: "1"}, advisory: {const: true}, outcome: {enum: [ACCEPT, REMEDIATE, HUMAN_REVIEW]}, reasonCodes: *word-list}

    Subject:
      type: object
      required: [repositoryUrl, resolvedCommitSha, resolvedRef, skill]
      properties:
        repositoryUrl: {type: string, description: "A GitHub URL, or local:NAME for a run from the command line"}
        resolvedCommitSha: *commit
        resolvedRef: *ref
        skill: &skill {$ref: "#/components/schemas/Skill"}
    VerifyRequest:
      allOf: [&subject {$ref: "#/components/schemas/Subject"}]
      required: [contractVersion]
      properties:
        contractVersion: *version
        repositoryUrl: *github-url
        project: *project
        testsFrom: {allOf: [*commit], description: "Under 1.1, with the skill that an inspection with testsFrom gave"}
        public: {type: boolean, default: false, description: "Anyone with the id may read the run, and its bundle holds the log"}
        verificationContract: {$ref: "#/components/schemas/Contract"}
    Check:
      type: object
      required: [id, stage, title, outcome, startedAt, completedAt, durationMs, exitCode, summary]
      properties:
        id: {type: string, minLength: 1, maxLength: 64}
        stage: {$ref: "#/components/schemas/Stage"}
        title: {type: string, minLength: 1, maxLength: 160}
        outcome: &outcome {$ref: "#/components/schemas/Outcome"}
        startedAt: &time-or-null {anyOf: [&time {$ref: "#/components/schemas/Time"}, &nothing {type: "null"}]}
        completedAt: *time-or-null
        durationMs: {type: [integer, "null"], minimum: 0}
        exitCode: {type: [integer, "null"]}
        summary: {type: string, maxLength: 2000}
    Artifacts:
      type: array
      maxItems: 32
      items: {type: object, additionalProperties: false, required: [id, sha256], properties: {id: *slug, sha256: *sha256}}
    Report:
      allOf: [*subject]
      required: [contractVersion, runId, runtimeImageDigest, verdict, checks, durationMs, completedAt, reasonCode]
      properties:
        contractVersion: *version
        runId: &uuid {$ref: "#/components/schemas/Uuid"}
        runtimeImageDigest: *digest
        verdict: &verdict {$ref: "#/components/schemas/Verdict"}
        checks: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Check"}}
        artifacts: {$ref: "#/components/schemas/Artifacts"}
        platformControls:
          type: array
          maxItems: 3
          items:
            type: object
            additionalProperties: false
            required: [control, status, checkId]
            properties:
              control: {enum: [COMMAND_ALLOWLIST, BUILD_NETWORK_DISABLED, TEST_NETWORK_DISABLED]}
              status: {enum: [ENFORCED, VIOLATED]}
              checkId: *words-or-null
        durationMs: *count
        completedAt: *time
        reasonCode: *words-or-null
    RunState:
      type: object
      required: [id, createdAt, links, status, verdict, activeStage, queuePosition, startedAt, completedAt, systemError]
      properties:
        id: *uuid
        createdAt: *time
        links: {type: object, required: [self, receipt], properties: {self: *words, receipt: *words-or-null}}
        status: &status {$ref: "#/components/schemas/Status"}
        verdict: &verdict-or-null {anyOf: [*verdict, *nothing]}
        activeStage: {anyOf: [{$ref: "#/components/schemas/Stage"}, *nothing]}
        queuePosition: {type: [integer, "null"], minimum: 1}
        startedAt: *time-or-null
        completedAt: *time-or-null
        systemError: {type: [object, "null"], required: [code, message, retryable], properties: {code: *words, message: *words, retryable: *boolean}}
    Run:
      allOf: [&run-state {$ref: "#/components/schemas/RunState"}]
      required: [contractVersion, report]
      properties:
        contractVersion: *version
        report: {anyOf: [{$ref: "#/components/schemas/Report"}, *nothing]}
        verification: {$ref: "#/components/schemas/Verification"}
    SubmittedRun:
      type: object
      required: [contractVersion, run, replayed]
      properties: {contractVersion: *version, run: {$ref: "#/components/schemas/Run"}, replayed: *boolean}
    VerifyOperation:
      type: object
      required: [contractVersion, operation, result]
      properties: {contractVersion: *version, operation: {const: verify_repository}, result: {$ref: "#/components/schemas/Run"}}
    RunPage:
      type: object
      required: [contractVersion, runs, nextCursor]
      properties:
        contractVersion: *version
        runs: {type: array, items: {$ref: "#/components/schemas/RunSummary"}}
        nextCursor: *words-or-null
    Standing:
      description: What a result is worth. Only PASS has the tone `good`
      type: object
      required: [code, label, tone]
      properties:
        code: {enum: [QUEUED, RUNNING, PASS, PASS_WITHOUT_TESTS, PASS_IN_PART, PASS_WITH_BORROWED_TESTS, PASS_BESIDE_FAILURES, FAIL, INCONCLUSIVE, CANCELLED, NOT_VALID]}
        label: *words
        tone: {enum: [good, bad, doubt, running, waiting, skipped]}
    RunSummary:
      allOf: [*run-state]
      required: [subject, borrowsTests, standing, receiptFault, public, readableById, mayCancel, reproducibilityId, stageDurationsMs]
      properties:
        subject: *subject
        borrowsTests: {type: boolean, description: "The tests are another commit's"}
        standing: {$ref: "#/components/schemas/Standing"}
        receiptFault: {type: [string, "null"], description: Why the standing is NOT_VALID}
        public: *boolean
        readableById: {type: boolean, description: No token is needed to read it}
        mayCancel: *boolean
        reproducibilityId: {anyOf: [*uuid, *nothing]}
        stageDurationsMs: {type: object, additionalProperties: *count, description: "By stage, so far. Empty unless it is running"}
    TestPage:
      type: object
      required: [contractVersion, tests, nextCursor]
      properties:
        contractVersion: *version
        tests:
          type: array
          items:
            type: object
            required: [file, name, outcome]
            properties:
              file: {type: string}
              name: {type: string}
              outcome: {enum: [passed, failed, skipped]}
              durationMs: *count
              message: {type: string}
              project: {type: integer, minimum: 0, description: "Its place in the findings' `projects`, when several were run"}
        nextCursor: *words-or-null
    Event:
      description: "One event. `data` is JSON: a RunState, a log record, or at the end a Run"
      type: object
      required: [event, data]
      properties: {event: {enum: [state, log, end]}, id: *words, data: *words}
    Findings:
      type: object
      required: [contractVersion, runId, subject, findings, tests, failedTests, public, mayCancel]
      properties:
        contractVersion: *version
        runId: *uuid
        subject: *subject
        failedTests: {type: array, items: {type: string}, description: "Up to 1,000 full names"}
        failures:
          type: array
          description: The first 100 failed tests
          items: {type: object, required: [name, file, message], properties: {name: {type: string}, file: {type: string}, message: {type: string}}}
        testsSource: {enum: [report, text, mixed, null], description: "The test runners' reports, what was printed, or some of each"}
        public: *boolean
        mayCancel: *boolean
        projects:
          type: array
          description: As signed. Empty for a lone npm or pnpm project at the top
          items: {type: object, required: [kind, path, outcome, note], properties: {kind: *words, path: *words, outcome: *outcome, note: {type: string}}}
        runtime: *words-or-null
        dependencies:
          type: [object, "null"]
          required: [pinned, files, packages]
          properties: {pinned: *boolean, files: {type: string, description: "The lockfiles, or the manifests that have none"}, packages: *count}
        findings: &findings
          type: array
          items: {type: object, required: [code, message, subjects], properties: {code: *words, message: *words, subjects: *word-list}}
        tests: {type: [object, "null"], required: [passed, failed, skipped], properties: {passed: *count, failed: *count, skipped: *count}}

    Receipt:
      type: object
      required: [contractVersion, payload, canonicalization, hashAlgorithm, payloadHash, signatureAlgorithm, keyId, signature]
      properties:
        contractVersion: *version
        payload:
          type: object
          required: [contractVersion, id, report, createdAt]
          properties: {contractVersion: *version, id: *uuid, report: {$ref: "#/components/schemas/Report"}, createdAt: *time}
        canonicalization: {const: JCS-RFC8785}
        hashAlgorithm: {const: SHA-256}
        payloadHash: *sha256
        signatureAlgorithm: {const: Ed25519}
        keyId: *words
        signature: {type: string, pattern: "^[A-Za-z0-9+/]{86}==$"}
    ReceiptCheck:
      type: object
      required: [contractVersion, valid, reason]
      properties:
        contractVersion: *version
        valid: *boolean
        reason: {enum: [null, INVALID_RECEIPT, PAYLOAD_HASH_MISMATCH, UNKNOWN_KEY, INVALID_SIGNATURE]}
    Key:
      type: object
      required: [contractVersion, keyId, signatureAlgorithm, publicKey]
      properties: {contractVersion: *version, keyId: *words, signatureAlgorithm: {const: Ed25519}, publicKey: *words}
    BundleCheck:
      type: object
      additionalProperties: false
      required: [contractVersion, valid, reason, bundleId]
      properties:
        contractVersion: *version
        valid: *boolean
        bundleId: &sha256-or-null {anyOf: [*sha256, *nothing]}
        reason:
          enum: [null, ARCHIVE_LIMIT_EXCEEDED, INVALID_ARCHIVE, UNSAFE_ARCHIVE_PATH, DUPLICATE_ARCHIVE_PATH, MANIFEST_INVALID, MANIFEST_COVERAGE_MISMATCH,
                 CHECKSUM_MISMATCH, INVALID_MANIFEST_SIGNATURE, UNKNOWN_KEY, INVALID_RECEIPT, RECEIPT_REPORT_MISMATCH, CONTRACT_MISMATCH]
    EvidenceCheck:
      type: object
      required: [contractVersion, kind, valid, reason, verdict, explanation]
      properties:
        contractVersion: *version
        kind: {enum: [receipt, bundle, attestation, proof, decision]}
        valid: *boolean
        reason: *words-or-null
        verdict: *words-or-null
        explanation: {type: string}
        execute: *boolean
        testsFrom: *commit
        standing: {$ref: "#/components/schemas/Standing"}

    Projection:
      type: object
      additionalProperties: false
      required: [runtimeImageDigest, verdict, reasonCode, checks, artifacts]
      properties:
        runtimeImageDigest: *digest
        verdict: *verdict
        reasonCode: *words-or-null
        checks: {type: array, items: {type: object, additionalProperties: false, required: [id, outcome], properties: {id: *words, outcome: *outcome}}}
        artifacts: {$ref: "#/components/schemas/Artifacts"}
    Job:
      type: object
      additionalProperties: false
      required: [contractVersion, id, createdAt, children, links, status, verdict, reasonCode, comparison]
      properties:
        contractVersion: *version
        id: *uuid
        createdAt: *time
        children:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: object
            additionalProperties: false
            required: [runId, status, verdict, receipt]
            properties: {runId: *uuid, status: *status, verdict: *verdict-or-null, receipt: *words-or-null}
        links: {type: object, additionalProperties: false, required: [self], properties: {self: *words}}
        status: {enum: [QUEUED, RUNNING, COMPLETED, INCONCLUSIVE]}
        verdict: *verdict-or-null
        reasonCode: *words-or-null
        comparison:
          type: [object, "null"]
          additionalProperties: false
          required: [consistent, baseline, candidate, baselineHash, candidateHash]
          properties:
            consistent: *boolean
            baseline: {$ref: "#/components/schemas/Projection"}
            candidate: {$ref: "#/components/schemas/Projection"}
            baselineHash: *sha256
            candidateHash: *sha256
    SubmittedJob:
      type: object
      additionalProperties: false
      required: [contractVersion, reproducibility, replayed]
      properties: {contractVersion: *version, reproducibility: {$ref: "#/components/schemas/Job"}, replayed: *boolean}
    DifferingFiles:
      type: object
      required: [contractVersion, differingFiles]
      properties:
        contractVersion: *version
        differingFiles:
          type: array
          items:
            type: object
            required: [path, baselineSha256, candidateSha256]
            properties: {path: *words, baselineSha256: *sha256-or-null, candidateSha256: *sha256-or-null}

    Selector:
      type: object
      additionalProperties: false
      required: [type, value]
      properties: {type: {enum: [run-id, receipt-hash]}, value: *words}
      oneOf:
        - properties: {type: {const: run-id}, value: *uuid}
        - properties: {type: {const: receipt-hash}, value: *sha256}
    ComparisonRequest:
      type: object
      additionalProperties: false
      required: [contractVersion, baseline, candidate]
      properties: {contractVersion: *version, baseline: {$ref: "#/components/schemas/Selector"}, candidate: {$ref: "#/components/schemas/Selector"}}
    ComparedRun:
      type: object
      additionalProperties: false
      required: [selector, runId, receiptHash, commitSha, verdict, receipt]
      properties:
        selector: {$ref: "#/components/schemas/Selector"}
        runId: *uuid
        receiptHash: *sha256
        commitSha: *commit
        verdict: *verdict
        receipt: {$ref: "#/components/schemas/Receipt"}
    Comparison:
      type: object
      additionalProperties: false
      required: [contractVersion, id, baseline, candidate, compatibility, checks, driftLabels, links]
      properties:
        contractVersion: *version
        id: *sha256
        baseline: {$ref: "#/components/schemas/ComparedRun"}
        candidate: {$ref: "#/components/schemas/ComparedRun"}
        compatibility:
          type: object
          additionalProperties: false
          required: [repositoryUrl, contractVersion, skill, runtimeImageDigest, verificationContractHash]
          properties: {repositoryUrl: *words, contractVersion: *version, skill: *skill, runtimeImageDigest: *digest, verificationContractHash: *sha256-or-null}
        checks:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [checkId, classification, baselineOutcome, candidateOutcome]
            properties:
              checkId: *words
              classification: {enum: [UNCHANGED, RESOLVED, NEW, ADDED, REMOVED]}
              baselineOutcome: &outcome-or-null {anyOf: [*outcome, *nothing]}
              candidateOutcome: *outcome-or-null
        driftLabels: {type: array, items: {enum: [VERDICT_DRIFT, CHECK_SET_DRIFT, CHECK_OUTCOME_DRIFT, ARTIFACT_DRIFT]}}
        links: {type: object, additionalProperties: false, required: [self, ui], properties: {self: *words, ui: *words}}
    ComparisonFindings:
      type: object
      required: [contractVersion, baselineRunId, candidateRunId, findings, details, testsCompared, failures]
      properties:
        contractVersion: *version
        baselineRunId: *uuid
        candidateRunId: *uuid
        findings: *word-list
        regressed: {type: boolean, description: The candidate has a failure that the baseline has not}
        details: *findings
        testsCompared: {type: boolean, description: False when a run has no record of its test files}
        failures:
          type: object
          required: [before, new, gone]
          additionalProperties: {type: array, items: {type: object, required: [check, test], properties: {check: *words, test: {type: [string, "null"]}}}}

    DecisionRequest:
      description: The arguments of the MCP tool verify_decision
      type: object
      required: [mandate, proposed_action, reasoning]
      properties:
        mandate: &required-text {type: string, minLength: 1, maxLength: 200000}
        proposed_action: *required-text
        reasoning: *required-text
        context: &optional-text {type: string, maxLength: 200000}
        mode: {enum: [auto, dql, sentinel]}
        quote: *optional-text
        in_reply_to: &name {type: string, maxLength: 256}
        mandate_kind: *name
        action_kind: *name
    Decided:
      description: The envelope of verify_decision
      type: object
      required: [contractVersion, verdict, execute, objections]
      properties: {contractVersion: *version, verdict: *words, execute: *boolean, objections: {type: array}}
    StoredDecision:
      type: object
      required: [id, createdAt, tool, verdict, execute, request, answer, receipt]
      properties:
        id: *words
        createdAt: *time
        tool: *words
        verdict: *words
        execute: *boolean
        request: {type: object, description: Redacted and unsigned}
        answer: {type: object, description: Redacted and unsigned}
        receipt: {type: object}
    DecisionPage:
      type: object
      required: [contractVersion, decisions, nextCursor]
      properties:
        contractVersion: *version
        decisions: {type: array, items: {$ref: "#/components/schemas/StoredDecision"}}
        nextCursor: *words-or-null
    ProveRequest:
      allOf: [{$ref: "#/components/schemas/PastedSource"}]
      properties:
        contractVersion: {const: "1.1"}
        base: {type: string, minLength: 1, maxLength: 255, description: "The branch, tag or commit that the change starts from. Without it, the merge base"}
        project: *project
        public: {type: boolean, default: false, description: Anyone with the id may read the proof and the runs that it makes}
    Proof:
      type: object
      required: [id, status, verdict, repositoryUrl, base, change, notes, createdAt]
      if: {required: [genuine], properties: {genuine: {const: true}}}
      then: {required: [summary, proving, broken, disputed, failingBefore, flaky, details, diffs, tests, runs, reasonCode, reason, project, completedAt]}
      properties:
        id: {$ref: "#/components/schemas/Uuid"}
        status: {enum: [RUNNING, COMPLETED]}
        waitingFor: {type: [string, "null"], description: The run that it waits for}
        genuine: {type: boolean, description: "Once it is COMPLETED: whether its stored attestation holds. If not, it has no verdict"}
        public: *boolean
        mayCancel: *boolean
        verdict: {enum: [PROVEN, HOLDS, REVIEW, BROKEN, INCONCLUSIVE, null]}
        summary: *words
        reasonCode: *words-or-null
        reason: *words-or-null
        repositoryUrl: *words
        base: &proof-commit {type: object, required: [commit, ref], properties: {commit: *commit, ref: *ref}}
        change: *proof-commit
        project: *words-or-null
        proving: &test-names {type: array, items: {type: string}}
        broken: *test-names
        disputed: *test-names
        failingBefore: *test-names
        flaky: *test-names
        details: {type: object, description: The same five lists, additionalProperties: {type: array, items: {type: object, required: [name, file, message]}}}
        diffs: {type: array, items: {type: object, required: [path, diff]}}
        tests: {type: object, required: [passed, failed, skipped]}
        notes: {type: array, items: *words}
        runs: &proof-runs
          type: array
          items:
            type: object
            required: [side, id, receiptHash, project, reused, rerun]
            properties: {side: &side {enum: [base, change, change-under-base-tests, base-under-change-tests]}}
        runsSoFar: *proof-runs
        createdAt: *time
        completedAt: *time
    ComparedTests:
      type: object
      required: [contractVersion, tests, total, hiddenRuns]
      properties:
        total: {type: integer, description: How many match}
        hiddenRuns: {type: integer, description: Reused runs that the caller may not read. Their results are left out}
        tests:
          type: array
          items:
            type: object
            required: [name, file, project, results]
            properties:
              results:
                type: object
                propertyNames: *side
                additionalProperties: {type: object, required: [runId, outcome, message], properties: {outcome: {enum: [passed, failed, skipped]}}}
    SubmittedProof:
      type: object
      required: [contractVersion, proof, replayed]
      properties: {contractVersion: *version, proof: &proof {$ref: "#/components/schemas/Proof"}, replayed: *boolean}
    ProofPage:
      type: object
      required: [contractVersion, proofs, nextCursor]
      properties: {contractVersion: *version, proofs: {type: array, items: *proof}, nextCursor: *words-or-null}
