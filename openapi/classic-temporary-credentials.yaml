---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/temporary-table-credentials:
    post:
      tags: [Temporary credentials]
      operationId: getClassicTableCredentials
      x-step: 1
      x-paste: {from: createManagedTable, id: /table-id}
      summary: Get a credential for a table or a staging table
      description: |
        In the example, put the `table-id` of *Create an empty managed table* in place of the zeros.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [table_id, operation]
              properties:
                table_id: {$ref: '#/components/schemas/Id'}
                operation: {type: string, enum: [READ, READ_WRITE]}
            example: {table_id: 00000000-0000-0000-0000-000000000000, operation: READ}
      responses:
        '200': {$ref: '#/components/responses/TemporaryCredentials'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/temporary-path-credentials:
    post:
      tags: [Temporary credentials]
      operationId: getClassicPathCredentials
      x-step: 2
      summary: Get a credential for a path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url, operation]
              properties:
                url: {$ref: '#/components/schemas/Location'}
                operation: {type: string, enum: [PATH_READ, PATH_READ_WRITE, PATH_CREATE_TABLE]}
            example: {url: 'file:///tmp/sluice-examples/landing', operation: PATH_CREATE_TABLE}
      responses:
        '200': {$ref: '#/components/responses/TemporaryCredentials'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        default: {$ref: '#/components/responses/ClassicError'}

components:
  responses:
    TemporaryCredentials:
      description: The credential. One for local disk holds no secret.
      content:
        application/json:
          schema:
            type: object
            required: [url, expiration_time]
            properties:
              url: {$ref: '#/components/schemas/Location'}
              expiration_time: {$ref: '#/components/schemas/Time'}
              aws_temp_credentials:
                type: object
                properties:
                  access_key_id: {type: string}
                  secret_access_key: {type: string}
                  session_token: {type: string}
              azure_user_delegation_sas:
                type: object
                properties:
                  sas_token: {type: string}
              gcp_oauth_token:
                type: object
                properties:
                  oauth_token: {type: string}
