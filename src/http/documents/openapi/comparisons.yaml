paths:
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

components:
  schemas:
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
      required: [contractVersion, baselineRunId, candidateRunId, findings, details, testsCompared, failures, summary, sameRepository, testsChanged]
      properties:
        summary: {type: object, required: [word, tone, headline], properties: {word: *words, tone: {enum: [good, bad, doubt, info]}, headline: *words}}
        sameRepository: *boolean
        testsChanged: {type: boolean, description: "Tests were skipped, removed or edited, or are run in another way"}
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
