---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/metastore_summary:
    get:
      tags: [Metastore]
      operationId: getMetastoreSummary
      x-step: 1
      summary: Get the metastore's id
      responses:
        '200':
          description: The id, which all the servers on one database share.
          content:
            application/json:
              schema:
                type: object
                required: [metastore_id]
                properties:
                  metastore_id: {$ref: '#/components/schemas/Id'}
        default: {$ref: '#/components/responses/ClassicError'}
