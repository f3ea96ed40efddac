---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/maintenance:
    post:
      tags: [Maintenance]
      operationId: startMaintenance
      x-step: 2
      summary: Queue a maintenance run
      description: A table's runs are done one at a time, in order. Unknown fields are refused.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [operation]
              properties:
                operation: {$ref: '#/components/schemas/MaintenanceOperation'}
                dry-run: {type: boolean, description: 'Reports what the run would do, and does none of it.'}
                retention:
                  type: string
                  description: For vacuum and clean-log. An ISO-8601 duration such as P7D. The default is the table's own.
                force: {type: boolean, description: Allows a retention that is shorter than the table's own or than seven days.}
            example: {operation: vacuum, dry-run: true}
      responses:
        '202': {$ref: '#/components/responses/MaintenanceRun'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Maintenance]
      operationId: listMaintenance
      x-step: 3
      summary: List a table's maintenance runs
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/max-results'
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The runs, newest first. The last 100 of each operation are kept.
          content:
            application/json:
              schema:
                type: object
                required: [runs]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  runs:
                    type: array
                    items: {$ref: '#/components/schemas/MaintenanceRun'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/maintenance/{run-id}:
    get:
      tags: [Maintenance]
      operationId: getMaintenance
      x-step: 4
      x-paste: {from: startMaintenance, id: /id}
      summary: See how a maintenance run stands
      description: |
        In the example, put the `id` of the new run in place of the zeros.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - name: run-id
          in: path
          required: true
          schema: {$ref: '#/components/schemas/Id'}
          example: 00000000-0000-0000-0000-000000000000
      responses:
        '200': {$ref: '#/components/responses/MaintenanceRun'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/health:
    get:
      tags: [Maintenance]
      operationId: getTableHealth
      x-step: 1
      summary: See how compact and clean a managed table is
      description: Reads the table's log and lists its files, so it takes longer for a larger table.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      responses:
        '200':
          description: The table's health at its latest version.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TableHealth'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
components:
  responses:
    MaintenanceRun:
      description: The run as it stands.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/MaintenanceRun'}
  schemas:
    MaintenanceOperation:
      type: string
      enum: [compact, apply-deletes, checkpoint, vacuum, clean-log]
    MaintenanceRun:
      type: object
      required: [id, operation, dry-run, force, automatic, state, files-done, files-total, files-removed, bytes-removed, files-added,
                 bytes-added, rows-purged, files-skipped, skipped, files-remaining, bytes-remaining, held-by-exports, held-by-clones,
                 created-by, created-time]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        operation: {$ref: '#/components/schemas/MaintenanceOperation'}
        dry-run: {type: boolean}
        retention: {type: string, description: Absent if the table's own applies.}
        force: {type: boolean}
        automatic: {type: boolean, description: Whether the policy asked for the run.}
        state:
          type: string
          enum: [QUEUED, RUNNING, SUCCEEDED, FAILED]
        error: {type: string, description: 'Why the run failed, or while it is running, why its last attempt did.'}
        files-done: {type: integer, format: int64, description: The files that the run has gone through.}
        files-total: {type: integer, format: int64, description: The files that it has to go through.}
        files-removed: {type: integer, format: int64, description: 'Deleted from storage, or replaced in the table.'}
        bytes-removed: {type: integer, format: int64}
        files-added: {type: integer, format: int64}
        bytes-added: {type: integer, format: int64}
        rows-purged: {type: integer, format: int64, description: The deleted rows that the new files no longer hold.}
        files-skipped: {type: integer, format: int64, description: The files that could not be rewritten safely.}
        skipped:
          type: array
          description: The first 100 of those.
          items:
            type: object
            required: [path, reason]
            properties:
              path: {type: string}
              reason: {type: string}
        files-remaining: {type: integer, format: int64, description: The files that were left for another run.}
        bytes-remaining: {type: integer, format: int64}
        version:
          type: integer
          format: int64
          description: The last version that the run committed, the one that it checkpointed, or the oldest that it kept.
        held-by-exports:
          type: array
          description: The exports for which the run kept files that the retention no longer covers.
          items: {type: string}
        held-by-clones:
          type: array
          description: The shallow clones for which a vacuum kept such files.
          items: {type: string}
        created-by: {type: string}
        created-time: {$ref: '#/components/schemas/Time'}
        started-time: {$ref: '#/components/schemas/Time'}
        finished-time: {$ref: '#/components/schemas/Time'}
    TableHealth:
      type: object
      required: [version, files, small-files, bytes, deleted-rows, versions-since-checkpoint, policy, next, advice]
      properties:
        version: {type: integer, format: int64}
        files: {type: integer, format: int64, description: The live data files.}
        small-files: {type: integer, format: int64, description: Those of under half the target size.}
        bytes: {type: integer, format: int64}
        deleted-rows: {type: integer, format: int64, description: Rows that are deleted but still in live files.}
        versions-since-checkpoint: {type: integer, format: int64}
        reclaimable-bytes:
          type: integer
          format: int64
          description: What a vacuum with the table's own retention would delete. If this is absent, the advice says why.
        policy:
          type: string
          enum: [auto, 'off']
        next:
          type: array
          description: What the policy will do if no writer commits meanwhile, the earliest first.
          items:
            type: object
            required: [operation, due-time]
            properties:
              operation: {$ref: '#/components/schemas/MaintenanceOperation'}
              due-time: {$ref: '#/components/schemas/Time'}
        advice:
          type: array
          description: What the server cannot do for this table, in sentences.
          items: {type: string}
