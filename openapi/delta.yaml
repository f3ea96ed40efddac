# The routes of Delta v1. Their bodies are in delta-schemas.yaml and delta-updates.yaml.
openapi: 3.1.0
tags:
  - name: Delta tables
    description: Create, load, commit to, rename and delete Delta tables.
  - name: Delta credentials
    description: Short-lived access to the storage under one table or path.
paths:
  /api/2.1/unity-catalog/delta/v1/config:
    get:
      tags: [Delta tables]
      operationId: getConfig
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
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/staging-tables:
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
    post:
      tags: [Delta tables]
      operationId: createStagingTable
      summary: Stage a managed table
      description: |
        The first of three steps to a managed table: get an id and a location here, write version 0 of the log there,
        then call *Create a table*. Staging does not hold the name for you.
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
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables:
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
    post:
      tags: [Delta tables]
      operationId: createTable
      summary: Create a table
      description: |
        Registers an external table, or turns the staging table at `location` into a managed one.
        Sending an accepted managed create again answers 200.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateDeltaTable'}
            example:
              name: orders
              table-type: EXTERNAL
              location: file:///tmp/sluice-examples/orders
              comment: One row for each order
              columns:
                type: struct
                fields:
                  - {name: id, type: long, nullable: false, metadata: {comment: The order number}}
                  - {name: total, type: 'decimal(12,2)', nullable: true, metadata: {comment: In euros}}
                  - {name: day, type: date, nullable: true, metadata: {comment: When it was placed}}
              partition-columns: [day]
              protocol: {min-reader-version: 1, min-writer-version: 2}
              properties: {team: sales}
              last-commit-timestamp-ms: 1767225600000
      responses:
        '200': {$ref: '#/components/responses/DeltaTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}:
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
      - $ref: '#/components/parameters/table'
    get:
      tags: [Delta tables]
      operationId: loadTable
      summary: Load a table
      description: A table in another format answers `UnsupportedTableFormatException`; the classic API serves it.
      responses:
        '200': {$ref: '#/components/responses/DeltaTable'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
    head:
      tags: [Delta tables]
      operationId: tableExists
      summary: Ask whether a table exists
      responses:
        '204': {description: 'It exists, in whatever format.'}
        '404': {description: It does not.}
        default: {description: The request failed.}
    post:
      tags: [Delta tables]
      operationId: updateTable
      summary: Commit to a table, or change its metadata
      description: |
        All the updates are stored, or none. 200 means that they are durable, and any 4xx that this request changed nothing.
        After any other outcome, send the same request again: a commit that was already accepted answers 200 and is not applied twice.
        The server reads the commit file. It refuses one that readers or the next writer could not follow, and takes the columns,
        partitioning, properties and protocol from the file where it has them.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateDeltaTable'}
            example:
              requirements:
                - {type: assert-table-uuid, uuid: 00000000-0000-0000-0000-000000000000}
              updates:
                - {action: set-table-comment, comment: Orders since 2026}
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
      tags: [Delta tables]
      operationId: deleteTable
      summary: Delete a table
      description: The name is free at once. An external table's files are left alone.
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/rename:
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
      - $ref: '#/components/parameters/table'
    post:
      tags: [Delta tables]
      operationId: renameTable
      summary: Rename a table
      description: |
        The table keeps its schema, id, location and history.
        The example changes only the letter case, so the other examples still find the table.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [new-name]
              properties:
                new-name: {$ref: '#/components/schemas/Name'}
            example: {new-name: Orders}
      responses:
        '204': {description: Renamed.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/delta/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/metrics:
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
      - $ref: '#/components/parameters/table'
    post:
      tags: [Delta tables]
      operationId: reportMetrics
      summary: Report what a commit did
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
    parameters:
      - $ref: '#/components/parameters/catalog'
      - $ref: '#/components/parameters/schema'
      - $ref: '#/components/parameters/table'
    get:
      tags: [Delta credentials]
      operationId: getTableCredentials
      summary: Get credentials for a table
      parameters:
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
      summary: Renew the credentials of a staging table
      description: They allow writing. Once the table is created, this route answers 404.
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
      summary: Get credentials for a path
      description: For writing an external table before it is registered.
      parameters:
        - name: location
          in: query
          required: true
          schema: {$ref: '#/components/schemas/Location'}
          example: file:///tmp/sluice-examples/returns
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
