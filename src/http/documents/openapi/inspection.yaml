paths:
  /api/inspect:
    post:
      operationId: inspect
      summary: Resolve a ref and see whether the repository is supported. Runs nothing
      requestBody: &inspect-body {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/InspectRequest"}}}}
      responses:
        "200": {description: Supported or not, content: {application/json: {schema: {$ref: "#/components/schemas/InspectionResult"}}}}
        default: *error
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
  /a2mcp/inspect_repository:
    post:
      operationId: a2mcpInspect
      summary: /api/inspect, wrapped for agent marketplaces
      requestBody: *inspect-body
      responses:
        "200": {description: Supported or not, content: {application/json: {schema: {$ref: "#/components/schemas/InspectOperation"}}}}
        default: *error

components:
  schemas:
    InspectRequest:
      type: object
      required: [contractVersion, repositoryUrl, ref]
      properties:
        contractVersion: *version
        repositoryUrl: *github-url
        ref: *ref
        project: *project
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
        nodeVersion: *words-or-null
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
