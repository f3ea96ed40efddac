---
# The routes of Delta v1. Their bodies are in delta-schemas.yaml and delta-updates.yaml.
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/delta/v1/config:
    get:
      tags: [Delta tables]
      operationId: getConfig
      x-step: 3
      summary: Agree on a protocol version
      parameters:
        - name: catalog
          in: query
          required: true
          schema: {type: string}
          example: unity
        - name: protocol-versions
          in: query
          required: true
          description: For each major version that the client speaks, its newest `major.minor`, joined by commas.
          schema: {type: string}
          example: '1.0'
      responses:
        '200':
          description: The version to speak, and its routes.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeltaConfig'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/staging-tables:
    post:
      tags: [Delta changes]
      operationId: createStagingTable
      x-step: 1
      summary: Stage a managed table
      description: |
        The first of three steps to a managed table: get an id and a location here, write version 0 of the log there,
        then call *Create a table*. Staging does not hold the name for you. *Create an empty managed table* takes all three for you.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Name'}
            example: {name: events}
      responses:
        '200':
          description: Where to write version 0, and what it must declare.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StagingTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingSchema'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables:
    post:
      tags: [Delta changes]
      operationId: createTable
      x-step: 2
      summary: Create a table
      description: |
        Registers an external table, or turns the staging table at `location` into a managed one.
        Sending an accepted managed create again answers 200.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateDeltaTable'}
            example:
              name: returns
              table-type: EXTERNAL
              location: file:///tmp/sluice-examples/returns
              comment: One row for each returned order
              columns:
                type: struct
                fields:
                  - {name: id, type: long, nullable: false, metadata: {comment: The order number}}
                  - {name: total, type: 'decimal(12,2)', nullable: true, metadata: {comment: In euros}}
                  - {name: day, type: date, nullable: true, metadata: {comment: When it came back}}
              partition-columns: [day]
              protocol: {min-reader-version: 1, min-writer-version: 2}
              properties: {team: sales}
              last-commit-timestamp-ms: 1767225600000
      responses:
        '200': {$ref: '#/components/responses/DeltaTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingSchema'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}:
    get:
      tags: [Delta tables]
      operationId: loadTable
      x-step: 1
      summary: Load a table
      description: A table in another format answers `UnsupportedTableFormatException`; the classic API serves it.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/sampleTable'
      responses:
        '200': {$ref: '#/components/responses/DeltaTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
    head:
      tags: [Delta tables]
      operationId: tableExists
      x-step: 2
      summary: Ask whether a table exists
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/sampleTable'
      responses:
        '204': {description: 'It exists, in whatever format.'}
        '404': {description: It does not.}
        default: {description: The request failed.}
    post:
      tags: [Delta changes]
      operationId: updateTable
      x-step: 3
      x-paste: {from: createTable, id: /metadata/table-uuid}
      summary: Commit to a table, or change its metadata
      description: |
        All the updates are stored, or none. 200 means that they are durable, and any 4xx that this request changed nothing.
        After any other outcome, send the same request again: a commit that was already accepted answers 200 and is not applied twice.
        The server reads the commit file. It refuses one that readers or the next writer could not follow, and takes the columns,
        partitioning, properties and protocol from the file where it has them.
        In the example, put the `table-uuid` of *Create a table* in place of the zeros.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateDeltaTable'}
            example:
              requirements:
                - {type: assert-table-uuid, uuid: 00000000-0000-0000-0000-000000000000}
              updates:
                - {action: set-table-comment, comment: Returns since 2026}
                - {action: set-properties, updates: {tier: gold}}
      responses:
        '200': {$ref: '#/components/responses/DeltaTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        '409':
          description: Another commit took this version, or a requirement does not hold. Load the table and build on what it now is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Error'}
              example:
                error:
                  type: CommitVersionConflictException
                  code: 409
                  message: "Version 7 is taken: the table is at version 7. Rebase and commit again."
        '429':
          description: Too many of the table's commits are unpublished. Publish them, report it, and commit again.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Error'}
              example:
                error:
                  type: ResourceExhaustedException
                  code: 429
                  message: "The table has reached the limit of 100 unpublished commits (sluice.limits.unpublished-commits). Publish them, then send this commit again."
        default: {$ref: '#/components/responses/Error'}
    delete:
      tags: [Delete and restore]
      operationId: deleteTable
      x-step: 1
      summary: Delete a table
      description: The name is free at once. An external table's files are left alone.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/rename:
    post:
      tags: [Delta changes]
      operationId: renameTable
      x-step: 5
      summary: Rename a table
      description: |
        The table keeps its schema, id, location and history.
        The example changes only the letter case, so the other examples still find the table.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [new-name]
              properties:
                new-name: {$ref: '#/components/schemas/Name'}
            example: {new-name: Returns}
      responses:
        '204': {description: Renamed.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/metrics:
    post:
      tags: [Delta changes]
      operationId: reportMetrics
      x-step: 4
      x-paste: {from: createTable, id: /metadata/table-uuid}
      summary: Report what a commit did
      description: |
        In the example, put the `table-uuid` of *Create a table* in place of the zeros.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/externalTable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [table-id]
              properties:
                table-id: {$ref: '#/components/schemas/Id'}
                report: {$ref: '#/components/schemas/MetricsReport'}
            example:
              table-id: 00000000-0000-0000-0000-000000000000
              report:
                commit-report: {num-files-added: 2, num-bytes-added: 18432, num-rows-inserted: 500}
      responses:
        '204': {description: Kept among the table's recent reports.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/credentials:
    get:
      tags: [Delta credentials]
      operationId: getTableCredentials
      x-step: 1
      summary: Get credentials for a table
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/operation'
      responses:
        '200': {$ref: '#/components/responses/DeltaCredentials'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/staging-tables/{table_id}/credentials:
    get:
      tags: [Delta credentials]
      operationId: getStagingTableCredentials
      x-step: 2
      x-paste: {from: createStagingTable, id: /table-id}
      summary: Renew the credentials of a staging table
      description: |
        They allow writing. Once the table is created, this route answers 404.
        In the example, put the `table-id` of *Stage a managed table* in place of the zeros.
      parameters:
        - name: table_id
          in: path
          required: true
          schema: {$ref: '#/components/schemas/Id'}
          example: 00000000-0000-0000-0000-000000000000
      responses:
        '200': {$ref: '#/components/responses/DeltaCredentials'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/temporary-path-credentials:
    get:
      tags: [Delta credentials]
      operationId: getTemporaryPathCredentials
      x-step: 3
      summary: Get credentials for a path
      description: For writing an external table before it is registered.
      parameters:
        - name: location
          in: query
          required: true
          schema: {$ref: '#/components/schemas/Location'}
          example: file:///tmp/sluice-examples/landing
        - $ref: '#/components/parameters/operation'
      responses:
        '200': {$ref: '#/components/responses/DeltaCredentials'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    operation:
      name: operation
      in: query
      required: true
      schema: {$ref: '#/components/schemas/StorageOperation'}
      example: READ
  responses:
    DeltaTable:
      description: The table as it stands, read at one instant.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/DeltaTable'}
    DeltaCredentials:
      description: Credentials that reach no further than the location asked for.
      content:
        application/json:
          schema:
            type: object
            required: [storage-credentials]
            properties:
              storage-credentials: {$ref: '#/components/schemas/VendedCredentials'}
