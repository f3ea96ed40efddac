---
openapi: 3.1.0
paths:
  /api/sluice/v1/recover:
    post:
      tags: [Recovery]
      operationId: recover
      x-step: 1
      summary: Roll the catalog forward from storage
      description: |
        For administrators. Covers every managed table unless one is named. It moves and deletes no file of a table's log, and
        is safe to repeat. An unknown field or query parameter is refused.
      parameters:
        - {name: dry-run, in: query, description: The same as the field., schema: {type: boolean}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              description: One table is named by `table-id`, by `table`, or by `catalog`, `schema` and `name`.
              properties:
                dry-run: {type: boolean, description: 'Reports what would be done, and changes nothing.'}
                table-id: {$ref: '#/components/schemas/Id'}
                table: {type: string, description: A full name with two dots.}
                catalog: {$ref: '#/components/schemas/Name'}
                schema: {$ref: '#/components/schemas/Name'}
                name: {$ref: '#/components/schemas/Name'}
                register:
                  type: array
                  description: Names for tables that an earlier reply listed as `unregistered`. Their schemas must exist.
                  items: {$ref: '#/components/schemas/RecoveryTableName'}
                storage-roots:
                  type: array
                  description: Searched for tables, beside the default root and those of the catalogs and schemas.
                  items: {type: string}
            example: {dry-run: true}
      responses:
        '200':
          description: What was done, or in a dry run would be. A table that needs nothing is not listed.
          content:
            application/json:
              schema:
                type: object
                required: [dry-run, recovered, unregistered, registered, failed, notes]
                properties:
                  dry-run: {type: boolean}
                  recovered:
                    type: array
                    items:
                      type: object
                      required: [table-id, catalog, schema, name, from-version, to-version, discarded-commits]
                      properties:
                        table-id: {$ref: '#/components/schemas/Id'}
                        catalog: {$ref: '#/components/schemas/Name'}
                        schema: {$ref: '#/components/schemas/Name'}
                        name: {$ref: '#/components/schemas/Name'}
                        from-version: {type: integer, format: int64}
                        to-version: {type: integer, format: int64}
                        discarded-commits: {$ref: '#/components/schemas/DiscardedCommits'}
                  unregistered:
                    type: array
                    description: Tables in storage that the database does not know as active.
                    items:
                      type: object
                      required: [table-id, location, latest-version, state]
                      properties:
                        table-id: {$ref: '#/components/schemas/Id'}
                        location: {type: string}
                        latest-version: {type: integer, format: int64, description: The last published version.}
                        state:
                          type: string
                          enum: [UNKNOWN, STAGED, DROPPED, PURGING]
                          description: What the database takes the table to be.
                  registered:
                    type: array
                    items:
                      type: object
                      required: [table-id, catalog, schema, name, location, latest-version, discarded-commits]
                      properties:
                        table-id: {$ref: '#/components/schemas/Id'}
                        catalog: {$ref: '#/components/schemas/Name'}
                        schema: {$ref: '#/components/schemas/Name'}
                        name: {$ref: '#/components/schemas/Name'}
                        location: {type: string}
                        latest-version: {type: integer, format: int64}
                        discarded-commits: {$ref: '#/components/schemas/DiscardedCommits'}
                  failed:
                    type: array
                    description: An entry without a `table-id` is a storage root that could not be searched.
                    items:
                      type: object
                      required: [reason]
                      properties:
                        table-id: {$ref: '#/components/schemas/Id'}
                        reason: {type: string}
                  notes:
                    type: array
                    description: What a recovery cannot bring back.
                    items: {type: string}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    RecoveryTableName:
      type: object
      required: [table-id, catalog, schema, name]
      properties:
        table-id: {$ref: '#/components/schemas/Id'}
        catalog: {$ref: '#/components/schemas/Name'}
        schema: {$ref: '#/components/schemas/Name'}
        name: {$ref: '#/components/schemas/Name'}
    DiscardedCommits:
      type: array
      description: Ratified commits that lost to published files, and those built on them. Their staged files stay.
      items:
        type: object
        required: [version, timestamp, file-name]
        properties:
          version: {type: integer, format: int64}
          timestamp: {$ref: '#/components/schemas/Time'}
          file-name: {type: string}
