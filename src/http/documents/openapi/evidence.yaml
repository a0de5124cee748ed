paths:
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

components:
  schemas:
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
        bundleId: *sha256-or-null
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
