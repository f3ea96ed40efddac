---
openapi: 3.1.0
paths:
  /api/sluice/v1/search:
    get:
      tags: [Search]
      operationId: search
      x-step: 1
      summary: Find catalogs, schemas, tables and columns
      parameters:
        - name: q
          in: query
          required: true
          description: Any part of a name or a comment. It is literal, and matches in any letter case.
          schema: {type: string, minLength: 1, maxLength: 255}
          example: orders
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000. The default is 50.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The objects whose names match, and then the other results.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  results:
                    type: array
                    items: {$ref: '#/components/schemas/SearchResult'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/delta-tables:
    get:
      tags: [Search]
      operationId: findDeltaTables
      x-step: 2
      summary: Find the Delta tables under a folder
      description: It needs what registering a table there needs.
      parameters:
        - name: location
          in: query
          required: true
          schema: {$ref: '#/components/schemas/Location'}
          example: file:///tmp/sluice-examples
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The tables, by path.
          content:
            application/json:
              schema:
                type: object
                required: [tables]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  tables:
                    type: array
                    items: {$ref: '#/components/schemas/FoundTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    SearchResult:
      type: object
      required: [type, full-name]
      properties:
        type: {type: string, enum: [catalog, schema, table, column]}
        full-name: {type: string, description: "For a column, its table's."}
        column: {type: string, description: 'For a nested field, the names that lead to it, joined by dots.'}
        column-type: {type: string}
        comment: {type: string}
    FoundTable:
      type: object
      required: [location, path, taken]
      properties:
        location: {$ref: '#/components/schemas/Location'}
        path: {type: string, description: Relative to the folder.}
        taken: {type: boolean, description: 'Whether it is, or overlaps, a table, an export or managed storage of this catalog.'}
