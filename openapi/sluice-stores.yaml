---
openapi: 3.1.0
paths:
  /api/sluice/v1/store-checks:
    post:
      tags: [Stores]
      operationId: checkStore
      x-step: 1
      summary: Try a store as the server and as an engine
      description: Works in a new folder below the URL, and deletes it. The reply holds no credential.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                url: {type: string, description: A folder in the store. The default is the place of managed tables.}
            example: {}
      responses:
        '200':
          description: The check has run, and may have found faults.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StoreCheck'}
              example:
                url: s3://acme-lake/warehouse/tables
                passed: false
                steps:
                  - {actor: SERVER, name: write, outcome: PASSED}
                  - actor: SERVER
                    name: delete
                    outcome: FAILED
                    problem: The store of 's3://acme-lake/warehouse/tables' refused the server (AccessDenied).
                    remedy: Allow s3:DeleteObject on the objects.
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    StoreCheck:
      type: object
      required: [url, passed, steps]
      properties:
        url: {type: string}
        passed: {type: boolean, description: Whether no step failed.}
        steps:
          type: array
          items:
            type: object
            required: [actor, name, outcome]
            properties:
              actor: {type: string, enum: [SERVER, ENGINE], description: An engine holds only a vended credential.}
              name: {type: string}
              outcome: {type: string, enum: [PASSED, FAILED, SKIPPED]}
              problem: {type: string}
              remedy: {type: string, description: 'What to grant or to set, if the store refused.'}
