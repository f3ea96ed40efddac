---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/adopt:
    post:
      tags: [Adoption]
      operationId: adoptTable
      x-step: 2
      summary: Make an external Delta table managed
      description: Shuts out every client that goes by path. After a drop, the server deletes the table's folder.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - {name: dry-run, in: query, description: The same as the field., schema: {type: boolean}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                dry-run: {$ref: '#/components/schemas/HandoverDryRun'}
            example: {dry-run: true}
      responses:
        '200': {$ref: '#/components/responses/Handover'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/release:
    post:
      tags: [Adoption]
      operationId: releaseTable
      x-step: 1
      summary: Make a managed table external
      description: Publishes every commit and deletes the table's exports. The server never deletes the table's files after this.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - {name: dry-run, in: query, description: The same as the field., schema: {type: boolean}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                dry-run: {$ref: '#/components/schemas/HandoverDryRun'}
                writers-stopped:
                  type: boolean
                  description: |
                    Confirms that no job is writing to the table by path. A table in an object store needs it during the week
                    after its adoption, and so does any table whose adoption was overwritten.
                skip-removed-files:
                  type: boolean
                  description: |
                    During that week a release copies the table's uncommitted and removed files, for a job that has stalled, and is
                    refused if they are over 1,000 files or 5 GB. With this it copies only the uncommitted ones, however many.
                late-write:
                  type: string
                  enum: [KEEP, SET_ASIDE]
                  description: |
                    What to do with a write by path that has overwritten the table's adoption. By default it is kept, and the
                    call is refused if it conflicts with a later commit. The refusal says which choices are open.
            example: {dry-run: true}
      responses:
        '200': {$ref: '#/components/responses/Handover'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/take-over:
    post:
      tags: [Adoption]
      operationId: takeOverTable
      summary: Register and adopt another catalog's managed table
      description: |
        The other catalog must have stopped ratifying. Dropping the table there may delete its files.
        Not a step of the story: it needs another catalog's managed table.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - {name: dry-run, in: query, description: The same as the field., schema: {type: boolean}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [location]
              properties:
                location: {type: string}
                commits:
                  type: array
                  description: The `commits` of a load from the other catalog, in any order. Published ones may be among them.
                  items: {$ref: '#/components/schemas/Commit'}
                discard-unlisted: {type: boolean, description: 'Goes ahead although a staged file for the next version is not among the commits.'}
                comment: {type: string, description: By default the description in the log.}
                dry-run: {$ref: '#/components/schemas/HandoverDryRun'}
            example: {location: 'file:///data/lake/orders', commits: [], dry-run: true}
      responses:
        '200': {$ref: '#/components/responses/Handover'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingSchema'}
        '409':
          description: The name is taken, or a writer took the next version. The table is not registered.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Error'}
              example:
                error: {type: AlreadyExistsException, code: 409, message: "A table named 'orders' already exists in this schema."}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    HandoverDryRun:
      type: boolean
      description: Reports what would be done. It changes nothing and runs no hook.
    FeatureNames:
      type: array
      items: {type: string}
  responses:
    Handover:
      description: The table as it now is, or in a dry run would be.
      content:
        application/json:
          schema:
            type: object
            required:
              - dry-run
              - changed
              - table-id
              - table-type
              - location
              - reader-features
              - writer-features
              - added-features
              - removed-features
              - set-properties
              - removed-properties
              - warnings
            properties:
              dry-run: {type: boolean}
              changed: {type: boolean, description: False if the table was already as asked.}
              table-id: {$ref: '#/components/schemas/Id'}
              table-type: {type: string, enum: [MANAGED, EXTERNAL]}
              location: {type: string}
              version: {type: integer, format: int64, description: The latest. Absent for a table that was already external.}
              min-reader-version: {type: integer, format: int32}
              min-writer-version: {type: integer, format: int32}
              reader-features: {$ref: '#/components/schemas/FeatureNames'}
              writer-features: {$ref: '#/components/schemas/FeatureNames'}
              added-features: {$ref: '#/components/schemas/FeatureNames'}
              removed-features: {$ref: '#/components/schemas/FeatureNames'}
              set-properties: {type: object, additionalProperties: {type: string}}
              removed-properties: {type: array, items: {type: string}}
              warnings:
                type: array
                description: Which clients are shut out, and what may be deleted.
                items: {type: string}
