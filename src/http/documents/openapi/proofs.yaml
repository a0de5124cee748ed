paths:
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
        "200": *envelope
        default: *error

components:
  schemas:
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
        standing: {$ref: "#/components/schemas/Standing"}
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
