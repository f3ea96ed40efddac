---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/refresh:
    get:
      tags: [External logs]
      operationId: getRefresh
      x-step: 2
      summary: See how the last reading of the log went
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      responses:
        '200': {$ref: '#/components/responses/Refresh'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
    post:
      tags: [External logs]
      operationId: refreshTable
      x-step: 1
      summary: Read the log now
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      responses:
        '200': {$ref: '#/components/responses/Refresh'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

components:
  responses:
    Refresh:
      description: The outcome. A table whose log is unreadable keeps the metadata that it had.
      content:
        application/json:
          schema:
            type: object
            required: [state]
            properties:
              state: {type: string, enum: [PENDING, READ, UNREADABLE]}
              checked-time: {$ref: '#/components/schemas/Time'}
              version: {type: integer, format: int64, description: The version that was read.}
              problem: {type: string, description: Why the log is unreadable.}
