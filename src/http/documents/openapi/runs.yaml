paths:
  /api/verify:
    post:
      operationId: verify
      summary: Queue a run
      parameters: [*key]
      requestBody: *verify-body
      responses:
        "202": {description: A new run, content: &submitted-run {application/json: {schema: {$ref: "#/components/schemas/SubmittedRun"}}}}
        "200": {description: The run that this key made before, content: *submitted-run}
        default: *error
  /api/runs:
    get:
      operationId: listRuns
      summary: The caller's runs, newest first
      parameters:
        - *limit
        - *cursor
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
      parameters: [*id]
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
        "200": *text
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

components:
  schemas:
    ContractSubject:
      type: object
      additionalProperties: false
      required: [repositoryUrl, resolvedCommitSha, skillHash, runtimeImageDigest]
      properties: {repositoryUrl: *github-url, resolvedCommitSha: *commit, skillHash: *sha256, runtimeImageDigest: *digest}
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
        skill: *skill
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
        outcome: *outcome
        startedAt: &time-or-null {anyOf: [*time, *nothing]}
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
        runId: *uuid
        runtimeImageDigest: *digest
        verdict: *verdict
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
        status: *status
        verdict: *verdict-or-null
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
      description: What a result is worth. Only PASS, PROVEN and HOLDS have the tone `good`
      type: object
      required: [code, label, tone]
      properties:
        code: {enum: [QUEUED, RUNNING, PASS, PASS_WITHOUT_TESTS, PASS_IN_PART, PASS_WITH_BORROWED_TESTS, PASS_BESIDE_FAILURES, FAIL, INCONCLUSIVE, CANCELLED, NOT_VALID, PROVEN, PROVEN_IN_PART, HOLDS, HOLDS_IN_PART, REVIEW, BROKEN]}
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
        findings: *findings
        tests: {type: [object, "null"], required: [passed, failed, skipped], properties: {passed: *count, failed: *count, skipped: *count}}
