---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/history:
    get:
      tags: [History]
      operationId: listHistory
      x-step: 1
      summary: List a Delta table's versions
      description: It reaches as far back as the log has commit files.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 200. The default is 50.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The versions, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [versions]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  versions:
                    type: array
                    items: {$ref: '#/components/schemas/TableVersion'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/events:
    get:
      tags: [History]
      operationId: listEvents
      x-step: 2
      summary: List what has happened
      description: Without `object`, it is for administrators and auditors. Unknown parameters are refused.
      parameters:
        - name: type
          in: query
          schema: {$ref: '#/components/schemas/EventType'}
        - name: outcome
          in: query
          schema: {$ref: '#/components/schemas/EventOutcome'}
        - name: principal
          in: query
          description: Who did it.
          schema: {type: string}
        - name: object
          in: query
          description: A full name. A catalog or a schema stands for all that is in it.
          schema: {type: string}
        - name: object-type
          in: query
          schema: {$ref: '#/components/schemas/ObjectType'}
        - name: since
          in: query
          description: The earliest time.
          schema: {$ref: '#/components/schemas/Time'}
        - name: until
          in: query
          description: The time before which they began.
          schema: {$ref: '#/components/schemas/Time'}
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000. The default is 100.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The events, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  events:
                    type: array
                    items: {$ref: '#/components/schemas/Event'}
                  warnings:
                    type: array
                    description: Present if nothing was found, and `object` or `principal` seems to be misspelt.
                    items: {type: string}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    TableVersion:
      type: object
      required: [version, time, metrics, files-added, files-removed]
      properties:
        version: {type: integer, format: int64}
        time: {$ref: '#/components/schemas/Time'}
        principal: {type: string, description: Absent unless this catalog authenticated the writer.}
        operation: {type: string}
        engine: {type: string}
        metrics:
          type: object
          description: The whole numbers among the writer's `operationMetrics`.
          additionalProperties: {type: integer, format: int64}
        files-added: {type: integer, format: int64}
        files-removed: {type: integer, format: int64}
        schema-changes:
          type: array
          description: Absent if the version sets a schema, and the log no longer has the one before.
          items:
            type: object
            required: [change, column]
            properties:
              change: {type: string, enum: [added, dropped, renamed, type-changed, nullability-changed, comment-changed]}
              column: {type: string}
              from: {type: string}
              to: {type: string}
    EventType:
      type: string
      enum: [create, update, rename, drop, restore, purge, commit, adopt, release, recover, maintain, grant, revoke, change-owner,
             create-token, revoke-token, save-hook, delete-hook, create-export, delete-export, vend-credential, change-task,
             finish-upgrade, request]
    EventOutcome:
      type: string
      enum: [succeeded, refused, conflict, denied, failed]
    ObjectType:
      type: string
      enum: [metastore, catalog, schema, table, external-location, storage-credential, principal, path]
    Event:
      type: object
      required: [id, time, type, outcome, object-type, object, details, count, last-time]
      properties:
        id: {type: string}
        time: {$ref: '#/components/schemas/Time'}
        type: {$ref: '#/components/schemas/EventType'}
        outcome: {$ref: '#/components/schemas/EventOutcome'}
        principal: {type: string, description: Absent if the caller could not be identified.}
        object-type: {$ref: '#/components/schemas/ObjectType'}
        object: {type: string}
        object-id: {$ref: '#/components/schemas/Id'}
        version: {type: integer, format: int64, description: 'The table version that it made, or was to make.'}
        details: {type: object, additionalProperties: true}
        reason: {type: string}
        request-id: {type: string}
        count: {type: integer, format: int64, description: 'How often it happened, from `time` to `last-time`.'}
        last-time: {$ref: '#/components/schemas/Time'}
