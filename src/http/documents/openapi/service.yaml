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
  /api/session:
    get:
      operationId: getSession
      summary: What the caller counts as
      responses:
        "200": {description: The role, content: {application/json: {schema: {type: object, required: [role], properties: {role: {enum: [stranger, guest, member, operator]}}}}}}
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
        - properties: {type: {const: commit}, value: *commit}
    Skill:
      type: object
      required: [name, version, hash]
      properties: {name: {$ref: "#/components/schemas/Slug", description: "node-typescript, which alone is valid under 1.0, javascript, python, go, rust, commands or projects"}, version: {const: "1"}, hash: *sha256}
    Error:
      type: object
      required: [contractVersion, error]
      properties:
        contractVersion: *version
        error:
          type: object
          required: [code, message, retryable]
          properties:
            code:
              enum: [INVALID_REQUEST, IDEMPOTENCY_KEY_REQUIRED, RUN_NOT_FOUND, RECEIPT_NOT_FOUND, COMPARISON_EVIDENCE_NOT_FOUND,
                     IDEMPOTENCY_KEY_CONFLICT, REQUEST_BODY_TOO_LARGE, INCOMPATIBLE_EVIDENCE, RUN_QUEUE_FULL, INTERNAL_ERROR, NOT_READY]
            message: *words
            retryable: *boolean
            details: {type: object, properties: {reason: *words, reasonCodes: *word-list}}
            capacity: {type: object, required: [active, waiting], properties: {active: *count, waiting: *count}}
