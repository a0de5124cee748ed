paths:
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
      summary: The caller's decisions, newest first. Each receipt is checked for each answer
      parameters:
        - *limit
        - *cursor
        - {name: search, in: query, description: "In the request, the reasons or the judges' names, in any letter case. Or the start of an id", schema: &criterion {type: string, maxLength: 1000}}
        - {name: verdict, in: query, schema: {enum: [ALLOW, REVIEW, BLOCK, UNCERTAIN, UNKNOWN, ERROR]}}
        - {name: outcome, in: query, schema: &call-outcome {enum: [allowed, approved, asked, stopped, observed, trial]}}
        - {name: decidedBy, in: query, schema: &decider {enum: [rules, judge, hosted, policy, user, nobody]}}
        - {name: trials, in: query, schema: {enum: [all, only, none]}}
        - {name: host, in: query, schema: *criterion}
        - {name: conversation, in: query, description: The start of its id, schema: *criterion}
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

components:
  schemas:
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
        trial: {type: boolean, default: false, description: "Only ask for the verdict. `execute` is false, and nothing counts toward a cap"}
    Decided:
      description: The envelope of verify_decision
      type: object
      required: [contractVersion, verdict, execute, objections]
      properties: {contractVersion: *version, verdict: *words, execute: *boolean, objections: {type: array}, trial: {const: true}}
    StoredDecision:
      type: object
      required: [id, createdAt, tool, verdict, execute, trial, fault, subject, outcome, decidedBy, words, reasons, request, answer, receipt]
      if: {properties: {fault: *nothing}}
      then: {properties: {createdAt: *time, tool: *words, verdict: *words, receipt: {type: object}}}
      properties:
        id: *words
        fault: {type: [string, "null"], description: What is wrong with the stored receipt. No other member counts then}
        execute: *boolean
        trial: *boolean
        subject: {type: string, description: "The start of the action, the claim or the trade"}
        outcome: *call-outcome
        decidedBy: *decider
        words:
          type: array
          description: The user's words that it rests on
          items: {type: object, required: [text], properties: {text: {type: string}, answering: {type: string, description: "The agent's message, when the text is a bare yes to it"}}}
        reasons: {type: array, items: {type: string}}
        request: {type: object, description: Redacted and unsigned}
        answer: {type: object, description: Redacted and unsigned}
    DecisionPage:
      type: object
      required: [contractVersion, decisions, nextCursor]
      properties:
        contractVersion: *version
        decisions: {type: array, items: {$ref: "#/components/schemas/StoredDecision"}}
        nextCursor: *words-or-null
