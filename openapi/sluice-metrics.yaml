---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/metrics:
    get:
      tags: [Commit metrics]
      operationId: listMetrics
      x-step: 1
      summary: Read a table's recent reports
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      responses:
        '200':
          description: The reports, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [reports]
                properties:
                  reports:
                    type: array
                    items:
                      type: object
                      required: [received-time, report]
                      properties:
                        received-time: {$ref: '#/components/schemas/Time'}
                        report: {$ref: '#/components/schemas/MetricsReport'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
