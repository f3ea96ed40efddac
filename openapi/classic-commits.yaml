---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/delta/preview/commits:
    get:
      tags: [Classic commits]
      operationId: getClassicCommits
      x-step: 1
      x-paste: {from: createManagedTable, id: /table-id}
      summary: List the commits that are not yet published
      description: |
        Clients send these four values as a JSON body. A request without a body gives them as parameters.
        In the example, put the `table-id` of *Create an empty managed table* in place of the zeros, and its `location` as the `table_uri`.
      parameters:
        - name: table_id
          in: query
          schema: {$ref: '#/components/schemas/Id'}
          example: 00000000-0000-0000-0000-000000000000
        - name: table_uri
          in: query
          description: The table's `storage_location`.
          schema: {$ref: '#/components/schemas/Location'}
          example: file:///paste/the/storage_location
        - name: start_version
          in: query
          schema: {type: integer, format: int64, minimum: 0, default: 0}
        - name: end_version
          in: query
          description: Inclusive. It does not affect `latest_table_version`.
          schema: {type: integer, format: int64, minimum: 0}
      responses:
        '200':
          description: The commits, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [commits, latest_table_version]
                properties:
                  commits:
                    type: array
                    items: {$ref: '#/components/schemas/ClassicCommitInfo'}
                  latest_table_version: {type: integer, format: int64}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}
    post:
      tags: [Classic commits]
      operationId: commitClassic
      x-step: 2
      x-paste: {from: createManagedTable, id: /table-id}
      summary: Ratify a commit, or report how far the log is published
      description: |
        The server takes the schema, partitioning, comment, properties and protocol from the commit file.
        `metadata` counts only where that file has no metadata action, or where the server reads no logs.
        In the example, put the `table-id` of *Create an empty managed table* in place of the zeros, and its `location` as the `table_uri`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ClassicCommit'}
            example:
              table_id: 00000000-0000-0000-0000-000000000000
              table_uri: file:///paste/the/storage_location
              latest_backfilled_version: 0
      responses:
        '200':
          description: Stored, now or by an earlier attempt at the same transaction.
          content:
            application/json:
              schema: {type: object, maxProperties: 0}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        '409':
          description: Another writer has this version. Rebase and commit again.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClassicError'}
              example:
                error_code: ALREADY_EXISTS
                message: "Version 7 is taken: the table is at version 7. Rebase and commit again."
        '429':
          description: Too many commits are unpublished. Publish them, and send this one again.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClassicError'}
              example:
                error_code: RESOURCE_EXHAUSTED
                message: "The table has reached the limit of 100 unpublished commits (sluice.limits.unpublished-commits). Publish them, then send this commit again."
        default: {$ref: '#/components/responses/ClassicError'}

components:
  schemas:
    ClassicCommit:
      type: object
      description: Holds `commit_info`, `latest_backfilled_version` or both.
      required: [table_id, table_uri]
      properties:
        table_id: {$ref: '#/components/schemas/Id'}
        table_uri: {$ref: '#/components/schemas/Location'}
        commit_info: {$ref: '#/components/schemas/ClassicCommitInfo'}
        latest_backfilled_version: {type: integer, format: int64, minimum: 0}
        metadata:
          type: object
          properties:
            description: {type: string, description: The table's comment.}
            schema:
              type: object
              properties:
                columns:
                  type: array
                  items: {$ref: '#/components/schemas/Column'}
            properties:
              type: object
              properties:
                properties: {$ref: '#/components/schemas/Properties'}
        uniform:
          type: object
          required: [iceberg]
          properties:
            iceberg:
              type: object
              required: [metadata_location, converted_delta_version, converted_delta_timestamp]
              properties:
                metadata_location: {$ref: '#/components/schemas/Location'}
                converted_delta_version: {type: integer, format: int64}
                converted_delta_timestamp: {type: string, format: date-time}
                base_converted_delta_version: {type: integer, format: int64}
    ClassicCommitInfo:
      type: object
      required: [version, timestamp, file_name, file_size, file_modification_timestamp]
      properties:
        version: {type: integer, format: int64, minimum: 1}
        timestamp: {$ref: '#/components/schemas/Time'}
        file_name: {type: string, description: 'In `_delta_log/_staged_commits`: the version in 20 digits, a UUID and `json`, joined by dots.'}
        file_size: {type: integer, format: int64, minimum: 1}
        file_modification_timestamp: {$ref: '#/components/schemas/Time'}
