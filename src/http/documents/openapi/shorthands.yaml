# Each other file here is read after this one, and may use its anchors. It is no part of the document.
shorthands:
  - &time {$ref: "#/components/schemas/Time"}
  - &nothing {type: "null"}
  - &error {$ref: "#/components/responses/Error"}
  - &key {name: Idempotency-Key, in: header, required: true, schema: {type: string, minLength: 1, maxLength: 255}}
  - &verify-body {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/VerifyRequest"}}}}
  - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
  - &cursor {name: cursor, in: query, description: The nextCursor of the page before, schema: {type: string}}
  - &id {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Uuid"}}
  - &text {description: Text, content: {text/plain: {schema: {type: string}}}}
  - &envelope {description: A DSSE envelope, content: {application/json: {schema: {type: object, required: [payloadType, payload, signatures]}}}}
  - &commit {$ref: "#/components/schemas/Commit"}
  - &sha256 {$ref: "#/components/schemas/Sha256"}
  - &version {$ref: "#/components/schemas/Version"}
  - &words {type: string, minLength: 1}
  - &boolean {type: boolean}
  - &word-list {type: array, items: *words}
  - &count {type: integer, minimum: 0}
  - &github-url {$ref: "#/components/schemas/GitHubUrl"}
  - &ref {$ref: "#/components/schemas/Ref"}
  - &project {type: string, minLength: 1, maxLength: 1000, description: "Under 1.1, the folder whose project is meant"}
  - &words-or-null {type: [string, "null"], minLength: 1}
  - &digest {$ref: "#/components/schemas/Digest"}
  - &skill {$ref: "#/components/schemas/Skill"}
  - &outcome {$ref: "#/components/schemas/Outcome"}
  - &uuid {$ref: "#/components/schemas/Uuid"}
  - &verdict {$ref: "#/components/schemas/Verdict"}
  - &status {$ref: "#/components/schemas/Status"}
  - &verdict-or-null {anyOf: [*verdict, *nothing]}
  - &findings
    type: array
    items: {type: object, required: [code, message, subjects], properties: {code: *words, message: *words, subjects: *word-list}}
  - &sha256-or-null {anyOf: [*sha256, *nothing]}
