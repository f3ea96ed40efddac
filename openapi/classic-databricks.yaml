---
openapi: 3.1.0
paths:
  /api/2.0/preview/scim/v2/Me:
    get:
      tags: [Databricks SDK]
      operationId: getCurrentUser
      x-step: 1
      summary: Get the caller as a SCIM user
      responses:
        '200':
          description: The caller.
          content:
            application/json:
              schema:
                type: object
                required: [schemas, id, userName, displayName, active, groups]
                properties:
                  schemas: {$ref: '#/components/schemas/Strings'}
                  id: {type: string}
                  userName: {type: string}
                  displayName: {type: string}
                  active: {type: boolean}
                  groups:
                    type: array
                    items:
                      type: object
                      properties:
                        value: {type: string}
                        display: {type: string}
        default: {$ref: '#/components/responses/ClassicError'}
  /api/2.1/unity-catalog/tables/{full_name}/exists:
    get:
      tags: [Databricks SDK]
      operationId: classicTableExists
      x-step: 2
      summary: Ask whether a table exists
      parameters:
        - name: full_name
          in: path
          required: true
          schema: {type: string}
          example: unity.default.orders
      responses:
        '200':
          description: Whether it does.
          content:
            application/json:
              schema:
                type: object
                required: [table_exists]
                properties:
                  table_exists: {type: boolean}
        default: {$ref: '#/components/responses/ClassicError'}
  /api/2.1/unity-catalog/table-summaries:
    get:
      tags: [Databricks SDK]
      operationId: listTableSummaries
      x-step: 3
      summary: List the tables of a whole catalog
      parameters:
        - name: catalog_name
          in: query
          required: true
          schema: {type: string}
          example: unity
        - name: schema_name_pattern
          in: query
          description: As for SQL's LIKE, in any letter case.
          schema: {type: string}
        - name: table_name_pattern
          in: query
          description: The same.
          schema: {type: string}
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: The tables, by schema and name.
          content:
            application/json:
              schema:
                type: object
                required: [tables]
                properties:
                  next_page_token: {$ref: '#/components/schemas/NextPageToken'}
                  tables:
                    type: array
                    items:
                      type: object
                      required: [full_name, table_type]
                      properties:
                        full_name: {type: string}
                        table_type: {$ref: '#/components/schemas/ClassicTableType'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}
  /api/2.0/unity-catalog/temporary-table-credentials:
    post:
      tags: [Databricks SDK]
      operationId: getOlderTableCredentials
      x-step: 4
      x-paste: {from: createManagedTable, id: /table-id}
      summary: Get a credential for a table, as under version 2.1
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
  /api/2.0/unity-catalog/temporary-path-credentials:
    post:
      tags: [Databricks SDK]
      operationId: getOlderPathCredentials
      x-step: 5
      summary: Get a credential for a path, as under version 2.1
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
